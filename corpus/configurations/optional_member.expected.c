/* One member of a cycle exists only under a flag.
 *
 * flags: -DEXTRA
 * also: -UEXTRA
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(int n);

#include <unrecurse.h>

#ifdef EXTRA
#if !defined(detour_cycle_declared)
#define detour_cycle_declared
UR_CYCLE(detour_cycle, "detour", 512, ur_listed_heap);
#endif
#ifdef detour_cycle_declared
#endif


static unsigned int walk_step(struct ur_task *task, void *resumed, int n);
static void detour_resume(struct ur_task *task, void *resumed, void *destination);
static unsigned int detour_step(struct ur_task *task, void *resumed, int n);

static unsigned detour(int n)
{
    UR_TASK(task, 512);
    unsigned int value;
    UR_BEGIN(task, detour_cycle, 0);
    value = detour_step(&task, 0, n);
    UR_FINISH(task, detour_cycle, &value);
    return value;
}

static unsigned int detour_step(struct ur_task *task, void *resumed, int n)
{
    enum { AFTER_WALK };
    struct detour_frame {
        struct ur_link link;
        int n;
        unsigned int walk_result;
    } *frame = (struct detour_frame *)resumed;
    static const struct detour_cycle_site sites[] = {
        {{"detour at optional_member.c:15", AFTER_WALK}, detour_resume}
    };
    unsigned int walk_result;

    (void)detour; /* its entry may have no other use */
    if (frame) {
        goto after_walk;
    }
    walk_result = walk_step(task, 0, n - 1);
    if (UR_PAUSED(task)) {
        frame = (struct detour_frame *)ur_new(task, sizeof *frame, 16, 0);
        frame->n = n;
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_WALK]), (void *)&frame->walk_result);
        return 0;
    after_walk:
        n = frame->n;
        walk_result = frame->walk_result;
        ur_release(task, &frame->link);
    }
    return walk_result * 5 + n;
}

static void detour_resume(struct ur_task *task, void *resumed, void *destination)
{
    unsigned int value = detour_step(task, resumed, 0);
    if (destination)
        *(unsigned int *)destination = value;
}
#endif

#if !defined(detour_cycle_declared)
#define detour_cycle_declared
UR_CYCLE(detour_cycle, "detour", 512, ur_listed_heap);
#endif
#ifdef detour_cycle_declared
#endif


#if defined(EXTRA)
static unsigned int detour_step(struct ur_task *task, void *resumed, int n);
#endif
#if defined(EXTRA)

struct detour_call {
    struct ur_link link;
    int n;
};

static void detour_start(struct ur_task *task, void *resumed, void *destination)
{
    struct detour_call *arguments = (struct detour_call *)resumed;
    ur_release(task, (struct ur_link *)resumed);
    {
        unsigned int value = detour_step(task, 0, arguments->n);
        if (destination)
            *(unsigned int *)destination = value;
    }
}

static unsigned int detour_later(struct ur_task *task, int n)
{
    static const struct detour_cycle_site ur_start = {{0, 0}, detour_start};
    struct detour_call *arguments = (struct detour_call *)ur_new(task, sizeof *arguments, 16, 0);
    arguments->n = n;
    ur_pause(task, &arguments->link, UR_SITE(ur_start), 0);
    return 0;
}
#endif
static unsigned int walk_step(struct ur_task *task, void *resumed, int n);

struct walk_call {
    struct ur_link link;
    int n;
};

static void walk_start(struct ur_task *task, void *resumed, void *destination)
{
    struct walk_call *arguments = (struct walk_call *)resumed;
    ur_release(task, (struct ur_link *)resumed);
    {
        unsigned int value = walk_step(task, 0, arguments->n);
        if (destination)
            *(unsigned int *)destination = value;
    }
}

static unsigned int walk_later(struct ur_task *task, int n)
{
    static const struct detour_cycle_site ur_start = {{0, 0}, walk_start};
    struct walk_call *arguments = (struct walk_call *)ur_new(task, sizeof *arguments, 16, 0);
    arguments->n = n;
    ur_pause(task, &arguments->link, UR_SITE(ur_start), 0);
    return 0;
}
static void walk_resume(struct ur_task *task, void *resumed, void *destination);

static unsigned walk(int n)
{
    UR_TASK(task, 512);
    unsigned int value;
    UR_BEGIN(task, detour_cycle, 0);
    value = walk_step(&task, 0, n);
    UR_FINISH(task, detour_cycle, &value);
    return value;
}

static unsigned int walk_step(struct ur_task *task, void *resumed, int n)
{
    enum { AFTER_DETOUR, AFTER_WALK };
    struct walk_frame {
        struct ur_link link;
        int n;
#if defined(EXTRA)
        unsigned int detour_result;
#endif
        unsigned int walk_result;
    } *frame = (struct walk_frame *)resumed;
    static const struct detour_cycle_site sites[] = {
        {{"walk at optional_member.c:25", AFTER_DETOUR}, walk_resume},
        {{"walk at optional_member.c:27", AFTER_WALK}, walk_resume}
    };
#if defined(EXTRA)
    unsigned int detour_result;
#endif
    unsigned int walk_result;

    if (frame) {
#if defined(EXTRA)
        if (UR_RESUME_POINT(frame->link) == AFTER_DETOUR)
            goto after_detour;
#endif
        goto after_walk;
    }
    if (n == 0)
        return 1;
#ifdef EXTRA
    if (n % 2) {
        detour_result = detour_later(task, n);
        if (UR_PAUSED(task)) {
            frame = (struct walk_frame *)ur_new(task, sizeof *frame, 16, 0);
            ur_pause(task, &frame->link, UR_SITE(sites[AFTER_DETOUR]), (void *)&frame->detour_result);
            return 0;
        after_detour:
            detour_result = frame->detour_result;
            ur_release(task, &frame->link);
        }
        return detour_result + 1;
    }
#endif
    walk_result = walk_later(task, n - 1);
    if (UR_PAUSED(task)) {
        frame = (struct walk_frame *)ur_new(task, sizeof *frame, 16, 0);
        frame->n = n;
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_WALK]), (void *)&frame->walk_result);
        return 0;
    after_walk:
        n = frame->n;
        walk_result = frame->walk_result;
        ur_release(task, &frame->link);
    }
    return walk_result * 3 ^ n;
}

static void walk_resume(struct ur_task *task, void *resumed, void *destination)
{
    unsigned int value = walk_step(task, resumed, 0);
    if (destination)
        *(unsigned int *)destination = value;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
