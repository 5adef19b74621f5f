/* A function may fall off its end when nobody uses the value.
 *
 * flags: -Wno-return-type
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

static int visit(int n)
{
    struct visit_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"visit", "visit at missing_return.c:22", 0};
    UR_STACK(stack, struct visit_frame, 768, calls, ur_heap);
    int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 0;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 1;
        note(n);
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    visit(depth);
    printf("%u\n", trace);
    return 0;
}
