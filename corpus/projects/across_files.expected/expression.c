#include "language.h"

struct operand {
    unsigned value;
};

static unsigned count = 100;

#include <unrecurse.h>

#if !defined(expression_cycle_declared)
#define expression_cycle_declared
UR_CYCLE(expression_cycle, "expression", 512, ur_listed_heap);
#endif
#ifdef expression_cycle_declared
#endif


UR_HIDDEN unsigned int statement_step(struct ur_task *task, void *resumed, int n);
static void expression_resume(struct ur_task *task, void *resumed, void *destination);
UR_HIDDEN double expression_step(struct ur_task *task, void *resumed, int n, unsigned int bias);

double expression(int n, unsigned bias)
{
    UR_TASK(task, 512);
    double value;
    UR_BEGIN(task, expression_cycle, 0);
    value = expression_step(&task, 0, n, bias);
    UR_FINISH(task, expression_cycle, &value);
    return value;
}

UR_HIDDEN double expression_step(struct ur_task *task, void *resumed, int n, unsigned int bias)
{
    enum { AFTER_STATEMENT };
    struct expression_frame {
        struct ur_link link;
        struct operand left;
        unsigned int statement_result;
    } *frame = (struct expression_frame *)resumed;
    static const struct expression_cycle_site sites[] = {
        {{"expression at expression.c:12", AFTER_STATEMENT}, expression_resume}
    };
    struct operand left;
    unsigned int statement_result;

    if (frame) {
        goto after_statement;
    }
    {
        struct operand initial_left = {bias + count++};
        left = initial_left;
    }
    statement_result = statement_step(task, 0, n);
    if (UR_PAUSED(task)) {
        frame = (struct expression_frame *)ur_new(task, sizeof *frame, 16, 0);
        frame->left = left;
        ur_pause(task, &frame->link, UR_SITE(sites[AFTER_STATEMENT]), (void *)&frame->statement_result);
        return 0;
    after_statement:
        left = frame->left;
        statement_result = frame->statement_result;
        ur_release(task, &frame->link);
    }
    return statement_result / 2.0 + left.value;
}

static void expression_resume(struct ur_task *task, void *resumed, void *destination)
{
    double value = expression_step(task, resumed, 0, 0);
    if (destination)
        *(double *)destination = value;
}
