/* Two calls with effects under one operator.
 *
 * order: compiler
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned trace;

/* Folds an event into the trace, so that any change of order shows. */
static unsigned note(unsigned event)
{
    trace = trace * 31 + event;
    return event;
}

#include <unrecurse.h>

static unsigned visit(int n)
{
    enum { AFTER_VISIT, AFTER_VISIT_2 };
    struct visit_frame {
        unsigned short resume;
        unsigned int visit_result;
    } *frame;
    static const char *const calls[] = {
        "visit", "visit at operands.c:23", "visit at operands.c:23", 0
    };
    UR_STACK(stack, struct visit_frame, 96, calls, ur_heap);
    unsigned int result = 0;
    unsigned int visit_result;

enter:
    note(n);
    if (n <= 0) {
        result = trace;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->resume = AFTER_VISIT;
    n = n - 1;
    goto enter;
after_visit:
    visit_result = result;
    frame = UR_PUSH(stack);
    frame->resume = AFTER_VISIT_2;
    frame->visit_result = visit_result;
    n = -1;
    goto enter;
after_visit_2:
    visit_result = frame->visit_result;
    result = visit_result - result * note(3);
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_VISIT)
            goto after_visit;
        goto after_visit_2;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 5;

    printf("%u\n", visit(depth));
    return 0;
}
