/* A macro means one thing in the first member and another in the second.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned second(int n);

#define FACTOR 3
#define ONLY_FIRST(x) ((x) + 1)

#include <unrecurse.h>

UR_CYCLE(first_cycle, "first", 512, ur_heap);

static unsigned int second_step(struct ur_task *task, void *resumed, int n);
static void first_resume(struct ur_task *task, void *resumed, void *destination);
static unsigned int first_step(struct ur_task *task, void *resumed, int n);

static unsigned first(int n)
{
    UR_TASK(task, 512);
    unsigned int value;
    UR_BEGIN(task, first_cycle, 0);
    value = first_step(&task, 0, n);
    UR_FINISH(task, first_cycle, &value);
    return value;
}

static unsigned int first_step(struct ur_task *task, void *resumed, int n)
{
    enum { AFTER_SECOND };
    struct first_frame {
        struct ur_link link;
        unsigned int offset_2;
        unsigned int second_result;
    } *frame = (struct first_frame *)resumed;
    static const struct first_cycle_site sites[] = {
        {{"first at changed_between_members.c:16", AFTER_SECOND}, first_resume}
    };
    unsigned int offset_2;
    unsigned int second_result;

    if (frame) {
        goto after_second;
    }
    offset_2 = n;
    if (n == 0)
        return FACTOR;
    second_result = second_step(task, 0, n - 1);
    if (UR_PAUSED(task)) {
        frame = (struct first_frame *)ur_new(task, sizeof *frame, 16, 0);
        frame->offset_2 = offset_2;
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_SECOND]), (void *)&frame->second_result);
        return 0;
    after_second:
        offset_2 = frame->offset_2;
        second_result = frame->second_result;
        ur_release(task, &frame->link);
    }
    return (second_result + 1) * FACTOR + offset_2;
}

static void first_resume(struct ur_task *task, void *resumed, void *destination)
{
    unsigned int value = first_step(task, resumed, 0);
    if (destination)
        *(unsigned int *)destination = value;
}

#undef FACTOR
#undef ONLY_FIRST
#define FACTOR 7
#define offset 11


struct first_call {
    struct ur_link link;
    int n;
};

static void first_start(struct ur_task *task, void *resumed, void *destination)
{
    struct first_call *arguments = (struct first_call *)resumed;
    ur_release(task, (struct ur_link *)resumed);
    {
        unsigned int value = first_step(task, 0, arguments->n);
        if (destination)
            *(unsigned int *)destination = value;
    }
}

static unsigned int first_later(struct ur_task *task, int n)
{
    static const struct first_cycle_site ur_start = {{0, 0}, first_start};
    struct first_call *arguments = (struct first_call *)ur_new(task, sizeof *arguments, 16, 0);
    arguments->n = n;
    ur_pause(task, &arguments->link, UR_SITE(ur_start), 0);
    return 0;
}
static void second_resume(struct ur_task *task, void *resumed, void *destination);

static unsigned second(int n)
{
    UR_TASK(task, 512);
    unsigned int value;
    UR_BEGIN(task, first_cycle, 0);
    value = second_step(&task, 0, n);
    UR_FINISH(task, first_cycle, &value);
    return value;
}

static unsigned int second_step(struct ur_task *task, void *resumed, int n)
{
    enum { AFTER_FIRST };
    struct second_frame {
        struct ur_link link;
        unsigned int first_result;
    } *frame = (struct second_frame *)resumed;
    static const struct first_cycle_site sites[] = {
        {{"second at changed_between_members.c:26", AFTER_FIRST}, second_resume}
    };
    unsigned int first_result;

    (void)second; /* its entry may have no other use */
    if (frame) {
        goto after_first;
    }
    if (n == 0)
        return FACTOR;
    first_result = first_later(task, n - 1);
    if (UR_PAUSED(task)) {
        frame = (struct second_frame *)ur_new(task, sizeof *frame, 16, 0);
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_FIRST]), (void *)&frame->first_result);
        return 0;
    after_first:
        first_result = frame->first_result;
        ur_release(task, &frame->link);
    }
    return first_result * FACTOR + offset;
}

static void second_resume(struct ur_task *task, void *resumed, void *destination)
{
    unsigned int value = second_step(task, resumed, 0);
    if (destination)
        *(unsigned int *)destination = value;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", first(depth));
    return 0;
}
