/* Calls and returns as whole bodies without braces, next to an else.
 *
 * deep: 100000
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

static void visit(int n)
{
    enum { AFTER_VISIT, AFTER_VISIT_2, AFTER_VISIT_3 };
    struct visit_frame {
        unsigned short resume;
        int n;
        int i;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "visit", "visit at unbraced.c:22", "visit at unbraced.c:25",
        "visit at unbraced.c:28", 0
    };
    UR_STACK(stack, struct visit_frame, 64, calls, ur_heap);
    int next_n;

enter:
    if (n > 0)
        for (int i = 0; i < 2; i++)
            if (i == 0) {
                frame = UR_PUSH(stack);
                frame->resume = AFTER_VISIT;
                frame->n = n;
                frame->i = i;
                n = n - 1;
                goto enter;
            after_visit:
                n = frame->n;
                i = frame->i;
            } else
                while (n % 4) {
                    next_n = -(n++ % 4);
                    frame = UR_PUSH(stack);
                    frame->resume = AFTER_VISIT_2;
                    frame->n = n;
                    frame->i = i;
                    n = next_n;
                    goto enter;
                after_visit_2:
                    n = frame->n;
                    i = frame->i;
                }
    else if (n == -1)
        do {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_VISIT_3;
            frame->n = n;
            n = 0;
            goto enter;
        after_visit_3:
            n = frame->n;
        }
        while (0);
    else if (n == -2)
        goto leave;
    note(n);
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_VISIT)
            goto after_visit;
        if (frame->resume == AFTER_VISIT_2)
            goto after_visit_2;
        goto after_visit_3;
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
