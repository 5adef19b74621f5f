/* A cycle through two files passes locals down and leaves by longjmp.
 *
 * deep: 50000
 */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include "reader.h"

static jmp_buf on_error;

void fail(void)
{
    longjmp(on_error, 1);
}

#include <unrecurse.h>

#if !defined(read_list_cycle_declared)
#define read_list_cycle_declared
UR_CYCLE(read_list_cycle, "read_list", 512, ur_listed_heap);
#endif
#ifdef read_list_cycle_declared
#endif


UR_HIDDEN void read_value_step(struct ur_task *task, void *resumed, int n, unsigned int *sum);
static void read_list_resume(struct ur_task *task, void *resumed, void *destination);
UR_HIDDEN void read_list_step(struct ur_task *task, void *resumed, int n, unsigned int *sum);

void read_list(int n, unsigned *sum)
{
    UR_TASK(task, 512);
    UR_BEGIN(task, read_list_cycle, 0);
    read_list_step(&task, 0, n, sum);
    UR_FINISH(task, read_list_cycle, 0);
}

UR_HIDDEN void read_list_step(struct ur_task *task, void *resumed, int n, unsigned int *sum)
{
    enum { AFTER_READ_VALUE };
    struct read_list_frame {
        struct ur_link link;
        unsigned int inner;
        unsigned int *sum;
    } *frame = (struct read_list_frame *)resumed;
    static const struct read_list_cycle_site sites[] = {
        {{"read_list at main.c:21", AFTER_READ_VALUE}, read_list_resume}
    };

    if (frame) {
        goto after_read_value;
    }
    frame = (struct read_list_frame *)ur_enter(task, sizeof *frame, 16, 0);
    frame->inner = *sum + 1;
    read_value_step(task, 0, n, &frame->inner);
    if (UR_PAUSED(task)) {
        frame->sum = sum;
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_READ_VALUE]), 0);
        return;
    after_read_value:
        sum = frame->sum;
    }
    *sum += frame->inner * 3;
    ur_leave(task, &frame->link, sizeof *frame);
}

static void read_list_resume(struct ur_task *task, void *resumed, void *destination)
{
    (void)destination;
    read_list_step(task, resumed, 0, 0);
}

static void attempt(int depth, unsigned sum)
{
    if (setjmp(on_error)) {
        puts("failed");
        return;
    }
    unsigned total = sum;
    read_list(depth, &total);
    printf("%u\n", total);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 500;

    attempt(depth, 0);
    attempt(depth, 1);
    return 0;
}
