/* A variable-length array keeps its contents and its size across the call.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

UR_CYCLE(spread_cycle, "spread", 512, ur_heap);

static unsigned int spread_step(struct ur_task *task, void *resumed, int n);

struct spread_call {
    struct ur_link link;
    int n;
};

static void spread_start(struct ur_task *task, void *resumed, void *destination)
{
    struct spread_call *arguments = (struct spread_call *)resumed;
    ur_release(task, (struct ur_link *)resumed);
    {
        unsigned int value = spread_step(task, 0, arguments->n);
        if (destination)
            *(unsigned int *)destination = value;
    }
}

static unsigned int spread_later(struct ur_task *task, int n)
{
    static const struct spread_cycle_site ur_start = {{0, 0}, spread_start};
    struct spread_call *arguments = (struct spread_call *)ur_new(task, sizeof *arguments, 16, 0);
    arguments->n = n;
    ur_pause(task, &arguments->link, UR_SITE(ur_start), 0);
    return 0;
}
static void spread_resume(struct ur_task *task, void *resumed, void *destination);

static unsigned spread(int n)
{
    UR_TASK(task, 512);
    unsigned int value;
    UR_BEGIN(task, spread_cycle, 0);
    value = spread_step(&task, 0, n);
    UR_FINISH(task, spread_cycle, &value);
    return value;
}

static unsigned int spread_step(struct ur_task *task, void *resumed, int n)
{
    enum { AFTER_TOTAL };
    struct spread_frame {
        struct ur_link link;
        int count;
        unsigned int total;
        size_t cells_length;
        void *cells_storage;
    } *frame = (struct spread_frame *)resumed;
    static const struct spread_cycle_site sites[] = {
        {{"spread at vla.c:17", AFTER_TOTAL}, spread_resume}
    };
    unsigned int result = 0;

    if (frame) {
        goto after_total;
    }
    frame = (struct spread_frame *)ur_enter(task, sizeof *frame, 16, 0);
    frame->cells_storage = 0;
    int count = n % 5 + 1;
    frame->cells_length = (size_t)count;
    frame->cells_storage = ur_new_storage(task, &frame->link, frame->cells_storage, 16, sizeof(unsigned int [frame->cells_length]));
    for (int i = 0; i < count; i++)
        (*(unsigned int (*)[frame->cells_length])frame->cells_storage)[i] = n + i;
    count = 0;
    if (n == 0) {
        result = 1;
        goto leave;
    }
    unsigned int total;
    total = spread_later(task, n - 1);
    if (UR_PAUSED(task)) {
        frame->count = count;
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_TOTAL]), (void *)&frame->total);
        return 0;
    after_total:
        count = frame->count;
        total = frame->total;
    }
    for (size_t i = 0; i < sizeof (*(unsigned int (*)[frame->cells_length])frame->cells_storage) / sizeof *(*(unsigned int (*)[frame->cells_length])frame->cells_storage); i++)
        total = total * 3 + (*(unsigned int (*)[frame->cells_length])frame->cells_storage)[i];
    result = total + count;
leave:
    ur_leave(task, &frame->link, sizeof *frame);
    return result;
}

static void spread_resume(struct ur_task *task, void *resumed, void *destination)
{
    unsigned int value = spread_step(task, resumed, 0);
    if (destination)
        *(unsigned int *)destination = value;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", spread(depth));
    return 0;
}
