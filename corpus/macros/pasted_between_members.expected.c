/* A macro whose name is pasted together changes between the members.
 */
#include <stdio.h>

static long tally;

#define K_1 1
#define USE(x) K_##x
static int b(int n);

#include <unrecurse.h>

UR_CYCLE(a_cycle, "a", 512, ur_heap);

static int b_step(struct ur_task *task, void *resumed, int n);
static void a_resume(struct ur_task *task, void *resumed, void *destination);
static int a_step(struct ur_task *task, void *resumed, int n);

static int a(int n)
{
    UR_TASK(task, 512);
    int value;
    UR_BEGIN(task, a_cycle, 0);
    value = a_step(&task, 0, n);
    UR_FINISH(task, a_cycle, &value);
    return value;
}

static int a_step(struct ur_task *task, void *resumed, int n)
{
    enum { AFTER_B };
    struct a_frame {
        struct ur_link link;
        int b_result;
    } *frame = (struct a_frame *)resumed;
    static const struct a_cycle_site sites[] = {
        {{"a at pasted_between_members.c:13", AFTER_B}, a_resume}
    };
    int b_result;

    if (frame) {
        goto after_b;
    }
    if (n <= 0)
        return USE(1);
    b_result = b_step(task, 0, n - 1);
    if (UR_PAUSED(task)) {
        frame = (struct a_frame *)ur_new(task, sizeof *frame, 16, 0);
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_B]), (void *)&frame->b_result);
        return 0;
    after_b:
        b_result = frame->b_result;
        ur_release(task, &frame->link);
    }
    return b_result + USE(1);
}

static void a_resume(struct ur_task *task, void *resumed, void *destination)
{
    int value = a_step(task, resumed, 0);
    if (destination)
        *(int *)destination = value;
}

#undef K_1
#define K_1 5


struct a_call {
    struct ur_link link;
    int n;
};

static void a_start(struct ur_task *task, void *resumed, void *destination)
{
    struct a_call *arguments = (struct a_call *)resumed;
    ur_release(task, (struct ur_link *)resumed);
    {
        int value = a_step(task, 0, arguments->n);
        if (destination)
            *(int *)destination = value;
    }
}

static int a_later(struct ur_task *task, int n)
{
    static const struct a_cycle_site ur_start = {{0, 0}, a_start};
    struct a_call *arguments = (struct a_call *)ur_new(task, sizeof *arguments, 16, 0);
    arguments->n = n;
    ur_pause(task, &arguments->link, UR_SITE(ur_start), 0);
    return 0;
}
static void b_resume(struct ur_task *task, void *resumed, void *destination);

static int b(int n)
{
    UR_TASK(task, 512);
    int value;
    UR_BEGIN(task, a_cycle, 0);
    value = b_step(&task, 0, n);
    UR_FINISH(task, a_cycle, &value);
    return value;
}

static int b_step(struct ur_task *task, void *resumed, int n)
{
    enum { AFTER_A };
    struct b_frame {
        struct ur_link link;
        int a_result;
    } *frame = (struct b_frame *)resumed;
    static const struct a_cycle_site sites[] = {
        {{"b at pasted_between_members.c:21", AFTER_A}, b_resume}
    };
    int a_result;

    (void)b; /* its entry may have no other use */
    if (frame) {
        goto after_a;
    }
    a_result = a_later(task, n);
    if (UR_PAUSED(task)) {
        frame = (struct b_frame *)ur_new(task, sizeof *frame, 16, 0);
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_A]), (void *)&frame->a_result);
        return 0;
    after_a:
        a_result = frame->a_result;
        ur_release(task, &frame->link);
    }
    return a_result + USE(1);
}

static void b_resume(struct ur_task *task, void *resumed, void *destination)
{
    int value = b_step(task, resumed, 0);
    if (destination)
        *(int *)destination = value;
}

int start(int n)
{
    return a(n);
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)start(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
