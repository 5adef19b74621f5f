/* A pointer to a variable-length row keeps its stride.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned cells[32];

#include <unrecurse.h>

UR_CYCLE(stride_cycle, "stride", 512, ur_heap);

static unsigned int stride_step(struct ur_task *task, void *resumed, int n);

struct stride_call {
    struct ur_link link;
    int n;
};

static void stride_start(struct ur_task *task, void *resumed, void *destination)
{
    struct stride_call *arguments = (struct stride_call *)resumed;
    ur_release(task, (struct ur_link *)resumed);
    {
        unsigned int value = stride_step(task, 0, arguments->n);
        if (destination)
            *(unsigned int *)destination = value;
    }
}

static unsigned int stride_later(struct ur_task *task, int n)
{
    static const struct stride_cycle_site ur_start = {{0, 0}, stride_start};
    struct stride_call *arguments = (struct stride_call *)ur_new(task, sizeof *arguments, 16, 0);
    arguments->n = n;
    ur_pause(task, &arguments->link, UR_SITE(ur_start), 0);
    return 0;
}
static void stride_resume(struct ur_task *task, void *resumed, void *destination);

static unsigned stride(int n)
{
    UR_TASK(task, 512);
    unsigned int value;
    UR_BEGIN(task, stride_cycle, 0);
    value = stride_step(&task, 0, n);
    UR_FINISH(task, stride_cycle, &value);
    return value;
}

static unsigned int stride_step(struct ur_task *task, void *resumed, int n)
{
    enum { AFTER_BELOW };
    struct stride_frame {
        struct ur_link link;
        int n;
        int width;
        unsigned int below;
        size_t rows_length;
        void *rows_storage;
    } *frame = (struct stride_frame *)resumed;
    static const struct stride_cycle_site sites[] = {
        {{"stride at vla_pointer.c:17", AFTER_BELOW}, stride_resume}
    };
    unsigned int result = 0;

    if (frame) {
        goto after_below;
    }
    frame = (struct stride_frame *)ur_enter(task, sizeof *frame, 16, 0);
    int width = n % 4 + 1;
    frame->rows_length = (size_t)width;
    frame->rows_storage = (void *)((void *)cells);
    width = 99;
    if (n == 0) {
        result = 1;
        goto leave;
    }
    unsigned int below;
    below = stride_later(task, n - 1);
    if (UR_PAUSED(task)) {
        frame->n = n;
        frame->width = width;
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_BELOW]), (void *)&frame->below);
        return 0;
    after_below:
        n = frame->n;
        width = frame->width;
        below = frame->below;
    }
    ((unsigned int (*)[frame->rows_length])frame->rows_storage)[2][0] += n;
    result = below * 3 + ((unsigned int (*)[frame->rows_length])frame->rows_storage)[1][0] + sizeof *((unsigned int (*)[frame->rows_length])frame->rows_storage) + width;
leave:
    ur_leave(task, &frame->link, sizeof *frame);
    return result;
}

static void stride_resume(struct ur_task *task, void *resumed, void *destination)
{
    unsigned int value = stride_step(task, resumed, 0);
    if (destination)
        *(unsigned int *)destination = value;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", stride(depth));
    return 0;
}
