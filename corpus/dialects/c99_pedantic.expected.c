/* Strict C99: a label may not stand before a declaration, nor end a block.
 *
 * std: c99
 * flags: -pedantic-errors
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

static inline void visit(int n)
{
    enum { AFTER_VISIT, AFTER_VISIT_2 };
    struct visit_frame {
        unsigned short resume;
        int n;
        unsigned int mark;
        int i;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "visit", "visit at c99_pedantic.c:23", "visit at c99_pedantic.c:27", 0
    };
    UR_STACK(stack, struct visit_frame, 48, calls, ur_heap);
    int next_n;

    if (n <= 0)
        goto leave;
descend:
    next_n = n - 1;
    if (!(next_n <= 0)) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_VISIT;
        frame->n = n;
        n = next_n;
        goto descend;
    after_visit:
        n = frame->n;
    }
    unsigned mark = note(n); // a declaration right after a call
    for (int i = 0; i < 2; i++) {
        note(mark);
        next_n = -i;
        if (!(next_n <= 0)) {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_VISIT_2;
            frame->mark = mark;
            frame->i = i;
            n = next_n;
            goto descend;
        after_visit_2:
            mark = frame->mark;
            i = frame->i;
        }
    }
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_VISIT)
            goto after_visit;
        goto after_visit_2;
    }
    UR_FREE(stack);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    visit(depth);
    printf("%u\n", trace);
    return 0;
}
