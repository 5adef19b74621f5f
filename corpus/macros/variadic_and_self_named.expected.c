/* A variadic macro holds calls, and a macro has the name of the function it wraps.
 *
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

#define FIRST(head, ...) (head)
#define APPLY(function, ...) function(__VA_ARGS__)

static unsigned walk(int n, unsigned bias);
#define walk(n, bias) (note(1), walk(n, (bias) + 1))

#include <unrecurse.h>

static unsigned(walk)(int n, unsigned bias)
{
    enum { AFTER_WALK, AFTER_WALK_2 };
    struct walk_frame {
        unsigned short resume;
        int n;
    } *frame;
    static const char *const calls[] = {
        "walk", "walk at variadic_and_self_named.c:27",
        "walk at variadic_and_self_named.c:28", 0
    };
    UR_STACK(stack, struct walk_frame, 96, calls, ur_heap);
    unsigned int result = 0;
    unsigned int next_bias;
    int next_n;

    if (n == 0) {
        result = bias;
        goto leave;
    }
descend:
    note(1);
    next_bias = (bias) + 1;
    next_n = n - 1;
    if (next_n == 0) {
        result = next_bias;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WALK;
        frame->n = n;
        n = next_n;
        bias = next_bias;
        goto descend;
    after_walk:
        n = frame->n;
    }
    unsigned int below = result;
    note(1);
    next_bias = (below) + 1;
    next_n = 0;
    if (next_n == 0) {
        result = next_bias;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WALK_2;
        frame->n = n;
        n = next_n;
        bias = next_bias;
        goto descend;
    after_walk_2:
        n = frame->n;
    }
    result = result * 3 + n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_WALK)
            goto after_walk;
        goto after_walk_2;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth, 0));
    printf("%u\n", trace);
    return 0;
}
