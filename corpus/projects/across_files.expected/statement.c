#include "language.h"

static unsigned count;

#include <unrecurse.h>

#if !defined(expression_cycle_declared)
#define expression_cycle_declared
UR_CYCLE(expression_cycle, "expression", 512, ur_listed_heap);
#endif
#ifdef expression_cycle_declared
#endif


UR_HIDDEN double expression_step(struct ur_task *task, void *resumed, int n, unsigned int bias);

struct expression_call {
    struct ur_link link;
    int n;
    unsigned int bias;
};

static void expression_start(struct ur_task *task, void *resumed, void *destination)
{
    struct expression_call *arguments = (struct expression_call *)resumed;
    ur_release(task, (struct ur_link *)resumed);
    {
        double value = expression_step(task, 0, arguments->n, arguments->bias);
        if (destination)
            *(double *)destination = value;
    }
}

static double expression_later(struct ur_task *task, int n, unsigned int bias)
{
    static const struct expression_cycle_site ur_start = {{0, 0}, expression_start};
    struct expression_call *arguments = (struct expression_call *)ur_new(task, sizeof *arguments, 16, 0);
    arguments->n = n;
    arguments->bias = bias;
    ur_pause(task, &arguments->link, UR_SITE(ur_start), 0);
    return 0;
}
static void block_resume(struct ur_task *task, void *resumed, void *destination);
static unsigned int block_step(struct ur_task *task, void *resumed, int n);

static unsigned block(int n)
{
    UR_TASK(task, 512);
    unsigned int value;
    UR_BEGIN(task, expression_cycle, 0);
    value = block_step(&task, 0, n);
    UR_FINISH(task, expression_cycle, &value);
    return value;
}

static unsigned int block_step(struct ur_task *task, void *resumed, int n)
{
    enum { AFTER_EXPRESSION };
    struct block_frame {
        struct ur_link link;
        double expression_result;
    } *frame = (struct block_frame *)resumed;
    static const struct expression_cycle_site sites[] = {
        {{"block at statement.c:8", AFTER_EXPRESSION}, block_resume}
    };
    double expression_result;

    (void)block; /* its entry may have no other use */
    if (frame) {
        goto after_expression;
    }
    count++;
    expression_result = expression_later(task, n - 1, n);
    if (UR_PAUSED(task)) {
        frame = (struct block_frame *)ur_new(task, sizeof *frame, 16, 0);
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_EXPRESSION]), (void *)&frame->expression_result);
        return 0;
    after_expression:
        expression_result = frame->expression_result;
        ur_release(task, &frame->link);
    }
    return (unsigned)expression_result + count;
}

static void block_resume(struct ur_task *task, void *resumed, void *destination)
{
    unsigned int value = block_step(task, resumed, 0);
    if (destination)
        *(unsigned int *)destination = value;
}

static void statement_resume(struct ur_task *task, void *resumed, void *destination);
UR_HIDDEN unsigned int statement_step(struct ur_task *task, void *resumed, int n);

unsigned statement(int n)
{
    UR_TASK(task, 512);
    unsigned int value;
    UR_BEGIN(task, expression_cycle, 0);
    value = statement_step(&task, 0, n);
    UR_FINISH(task, expression_cycle, &value);
    return value;
}

UR_HIDDEN unsigned int statement_step(struct ur_task *task, void *resumed, int n)
{
    enum { AFTER_BLOCK };
    struct statement_frame {
        struct ur_link link;
        int n;
        unsigned int block_result;
    } *frame = (struct statement_frame *)resumed;
    static const struct expression_cycle_site sites[] = {
        {{"statement at statement.c:13", AFTER_BLOCK}, statement_resume}
    };
    unsigned int block_result;

    if (frame) {
        goto after_block;
    }
    if (n == 0)
        return 1;
    block_result = block_step(task, 0, n);
    if (UR_PAUSED(task)) {
        frame = (struct statement_frame *)ur_new(task, sizeof *frame, 16, 0);
        frame->n = n;
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_BLOCK]), (void *)&frame->block_result);
        return 0;
    after_block:
        n = frame->n;
        block_result = frame->block_result;
        ur_release(task, &frame->link);
    }
    return block_result % 1000 + n;
}

static void statement_resume(struct ur_task *task, void *resumed, void *destination)
{
    unsigned int value = statement_step(task, resumed, 0);
    if (destination)
        *(unsigned int *)destination = value;
}
