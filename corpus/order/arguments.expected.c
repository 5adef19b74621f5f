/* Arguments with effects: gcc goes from right to left, clang from left to right.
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

static unsigned join(unsigned a, unsigned b, unsigned c)
{
    return a * 9 + b * 3 + c;
}

#include <unrecurse.h>

static unsigned visit(int n, unsigned tag)
{
    enum { AFTER_VISIT, AFTER_VISIT_2 };
    struct visit_frame {
        unsigned short resume;
        int n;
        unsigned int visit_result;
        unsigned int note_result;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "visit", "visit at arguments.c:28", "visit at arguments.c:28", 0
    };
    UR_STACK(stack, struct visit_frame, 48, calls, ur_heap);
    unsigned int result = 0;
    unsigned int visit_result;
    unsigned int note_result;

enter:
    note(tag);
    if (n <= 0) {
        result = trace;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->resume = AFTER_VISIT;
    frame->n = n;
    n = 0;
    tag = 9;
    goto enter;
after_visit:
    n = frame->n;
    visit_result = result;
    note_result = note(8);
    frame = UR_PUSH(stack);
    frame->resume = AFTER_VISIT_2;
    frame->visit_result = visit_result;
    frame->note_result = note_result;
    tag = note(7);
    n = note(n) - 1;
    goto enter;
after_visit_2:
    visit_result = frame->visit_result;
    note_result = frame->note_result;
    result = join(result, note_result, visit_result);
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

    printf("%u\n", visit(depth, 0));
    return 0;
}
