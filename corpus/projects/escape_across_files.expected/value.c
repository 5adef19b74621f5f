#include "reader.h"

#include <unrecurse.h>

#if !defined(read_list_cycle_declared)
#define read_list_cycle_declared
UR_CYCLE(read_list_cycle, "read_list", 512, ur_listed_heap);
#endif
#ifdef read_list_cycle_declared
#endif


UR_HIDDEN void read_list_step(struct ur_task *task, void *resumed, int n, unsigned int *sum);

struct read_list_call {
    struct ur_link link;
    int n;
    unsigned int *sum;
};

static void read_list_start(struct ur_task *task, void *resumed, void *destination)
{
    struct read_list_call *arguments = (struct read_list_call *)resumed;
    ur_release(task, (struct ur_link *)resumed);
    (void)destination;
    read_list_step(task, 0, arguments->n, arguments->sum);
}

static void read_list_later(struct ur_task *task, int n, unsigned int *sum)
{
    static const struct read_list_cycle_site ur_start = {{0, 0}, read_list_start};
    struct read_list_call *arguments = (struct read_list_call *)ur_new(task, sizeof *arguments, 16, 0);
    arguments->n = n;
    arguments->sum = sum;
    ur_pause(task, &arguments->link, UR_SITE(ur_start), 0);
}
static void read_value_resume(struct ur_task *task, void *resumed, void *destination);
UR_HIDDEN void read_value_step(struct ur_task *task, void *resumed, int n, unsigned int *sum);

void read_value(int n, unsigned *sum)
{
    UR_TASK(task, 512);
    UR_BEGIN(task, read_list_cycle, 0);
    read_value_step(&task, 0, n, sum);
    UR_FINISH(task, read_list_cycle, 0);
}

UR_HIDDEN void read_value_step(struct ur_task *task, void *resumed, int n, unsigned int *sum)
{
    enum { AFTER_READ_LIST };
    struct read_value_frame {
        struct ur_link link;
        int n;
        unsigned int *sum;
    } *frame = (struct read_value_frame *)resumed;
    static const struct read_list_cycle_site sites[] = {
        {{"read_value at value.c:6", AFTER_READ_LIST}, read_value_resume}
    };

    if (frame) {
        goto after_read_list;
    }
    if (n > 0) {
        read_list_later(task, n - 1, sum);
        if (UR_PAUSED(task)) {
            frame = (struct read_value_frame *)ur_new(task, sizeof *frame, 16, 0);
            frame->n = n;
            frame->sum = sum;
            ur_pause(task, &frame->link, UR_SITE(sites[AFTER_READ_LIST]), 0);
            return;
        after_read_list:
            n = frame->n;
            sum = frame->sum;
            ur_release(task, &frame->link);
        }
    } else if (*sum % 2)
        fail();
    *sum ^= n;
}

static void read_value_resume(struct ur_task *task, void *resumed, void *destination)
{
    (void)destination;
    read_value_step(task, resumed, 0, 0);
}
