/* A variadic function reads its arguments, then calls itself with other ones.
 *
 * deep: 50000
 */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

UR_CYCLE(fold_cycle, "fold", 512, ur_heap);

static unsigned int fold_step(struct ur_task *task, void *resumed, int n, int count, ...);

struct fold_call {
    struct ur_link link;
    int n;
    int count;
    unsigned int ur_argument_3;
};

static void fold_start(struct ur_task *task, void *resumed, void *destination)
{
    struct fold_call *arguments_2 = (struct fold_call *)resumed;
    ur_release(task, (struct ur_link *)resumed);
    {
        unsigned int value = fold_step(task, 0, arguments_2->n, arguments_2->count, arguments_2->ur_argument_3);
        if (destination)
            *(unsigned int *)destination = value;
    }
}

static unsigned int fold_later(struct ur_task *task, int n, int count, unsigned int ur_argument_3)
{
    static const struct fold_cycle_site ur_start = {{0, 0}, fold_start};
    struct fold_call *arguments_2 = (struct fold_call *)ur_new(task, sizeof *arguments_2, 16, 0);
    arguments_2->n = n;
    arguments_2->count = count;
    arguments_2->ur_argument_3 = ur_argument_3;
    ur_pause(task, &arguments_2->link, UR_SITE(ur_start), 0);
    return 0;
}

struct fold_call_2 {
    struct ur_link link;
    int n;
    int count;
    unsigned int ur_argument_3;
    unsigned int ur_argument_4;
    unsigned int ur_argument_5;
};

static void fold_start_2(struct ur_task *task, void *resumed, void *destination)
{
    struct fold_call_2 *arguments_2 = (struct fold_call_2 *)resumed;
    ur_release(task, (struct ur_link *)resumed);
    {
        unsigned int value = fold_step(task, 0, arguments_2->n, arguments_2->count, arguments_2->ur_argument_3, arguments_2->ur_argument_4, arguments_2->ur_argument_5);
        if (destination)
            *(unsigned int *)destination = value;
    }
}

static unsigned int fold_later_2(struct ur_task *task, int n, int count, unsigned int ur_argument_3, unsigned int ur_argument_4, unsigned int ur_argument_5)
{
    static const struct fold_cycle_site ur_start = {{0, 0}, fold_start_2};
    struct fold_call_2 *arguments_2 = (struct fold_call_2 *)ur_new(task, sizeof *arguments_2, 16, 0);
    arguments_2->n = n;
    arguments_2->count = count;
    arguments_2->ur_argument_3 = ur_argument_3;
    arguments_2->ur_argument_4 = ur_argument_4;
    arguments_2->ur_argument_5 = ur_argument_5;
    ur_pause(task, &arguments_2->link, UR_SITE(ur_start), 0);
    return 0;
}
static void fold_resume(struct ur_task *task, void *resumed, void *destination);
static unsigned int fold_step_with_list(struct ur_task *task, void *resumed, int n, int count, va_list *arguments_2);

static unsigned fold(int n, int count, ...)
{
    UR_TASK(task, 512);
    va_list arguments_2;
    unsigned int value;
    UR_BEGIN(task, fold_cycle, 0);
    va_start(arguments_2, count);
    value = fold_step_with_list(&task, 0, n, count, &arguments_2);
    va_end(arguments_2);
    UR_FINISH(task, fold_cycle, &value);
    return value;
}

static unsigned int fold_step_with_list(struct ur_task *task, void *resumed, int n, int count, va_list *arguments_2)
{
    enum { AFTER_FOLD, AFTER_FOLD_2 };
    struct fold_frame {
        struct ur_link link;
        int n;
        unsigned int total;
        unsigned int fold_result;
        va_list arguments;
    } *frame = (struct fold_frame *)resumed;
    static const struct fold_cycle_site sites[] = {
        {{"fold at variadic.c:20", AFTER_FOLD}, fold_resume},
        {{"fold at variadic.c:21", AFTER_FOLD_2}, fold_resume}
    };
    unsigned int result = 0;
    unsigned int fold_result;

    if (frame) {
        if (UR_RESUME_POINT(frame->link) == AFTER_FOLD)
            goto after_fold;
        goto after_fold_2;
    }
    frame = (struct fold_frame *)ur_enter(task, sizeof *frame, 16, 0);
    (void)arguments_2;
    unsigned total = 0;
    va_copy(frame->arguments, *arguments_2);
    for (int i = 0; i < count; i++)
        total = total * 3 + va_arg(frame->arguments, unsigned);
    va_end(frame->arguments);
    if (n == 0) {
        result = total;
        goto leave;
    }
    if (n % 2) {
        fold_result = fold_later(task, n - 1, 1, total);
        if (UR_PAUSED(task)) {
            frame->n = n;
            ur_pause(task, &frame->link, UR_SITE(sites[AFTER_FOLD]), (void *)&frame->fold_result);
            return 0;
        after_fold:
            n = frame->n;
            fold_result = frame->fold_result;
        }
        result = fold_result ^ n;
        goto leave;
    }
    fold_result = fold_later_2(task, n - 1, 3, total, 2u, 3u);
    if (UR_PAUSED(task)) {
        frame->total = total;
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_FOLD_2]), (void *)&frame->fold_result);
        return 0;
    after_fold_2:
        total = frame->total;
        fold_result = frame->fold_result;
    }
    result = fold_result + total;
leave:
    ur_leave(task, &frame->link, sizeof *frame);
    return result;
}

static void fold_resume(struct ur_task *task, void *resumed, void *destination)
{
    unsigned int value = fold_step_with_list(task, resumed, 0, 0, 0);
    if (destination)
        *(unsigned int *)destination = value;
}

static unsigned int fold_step(struct ur_task *task, void *resumed, int n, int count, ...)
{
    va_list arguments_2;
    unsigned int value;
    va_start(arguments_2, count);
    value = fold_step_with_list(task, resumed, n, count, &arguments_2);
    va_end(arguments_2);
    return value;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", fold(depth, 2, 4u, 5u));
    return 0;
}
