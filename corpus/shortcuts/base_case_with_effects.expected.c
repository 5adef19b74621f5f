/* A base case that has effects of its own, and converts its argument first.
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

static unsigned count(int n, unsigned char low)
{
    enum { AFTER_FIRST, AFTER_SECOND };
    struct count_frame {
        unsigned short resume;
        int n;
    } *frame;
    static const char *const calls[] = {
        "count", "count at base_case_with_effects.c:21",
        "count at base_case_with_effects.c:22", 0
    };
    UR_STACK(stack, struct count_frame, 96, calls, ur_heap);
    unsigned int sum = 0;
    unsigned char next_low;
    int next_n;

enter:
    if (note(low) == 0 || n <= 0) {
        sum += note(n + 5);
        goto leave;
    }
descend:
    next_low = n + 256;
    next_n = 0;
    if (note(next_low) == 0 || next_n <= 0) {
        sum += note(next_n + 5);
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_FIRST;
        frame->n = n;
        n = next_n;
        low = next_low;
        goto descend;
    after_first:
        n = frame->n;
    }
    next_low = (n | 1) + 256;
    next_n = n - 1;
    if (note(next_low) == 0 || next_n <= 0) {
        sum += note(next_n + 5);
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_SECOND;
        frame->n = n;
        n = next_n;
        low = next_low;
        goto descend;
    after_second:
        n = frame->n;
    }
    low = n << 8;
    goto enter;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_FIRST)
            goto after_first;
        goto after_second;
    }
    UR_FREE(stack);
    return sum;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", count(depth, 1));
    printf("%u\n", trace);
    return 0;
}
