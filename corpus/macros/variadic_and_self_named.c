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

static unsigned(walk)(int n, unsigned bias)
{
    if (n == 0)
        return bias;
    unsigned below = APPLY(walk, n - 1, bias);
    return FIRST(walk(0, below), walk(n, 0), unused) * 3 + n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth, 0));
    printf("%u\n", trace);
    return 0;
}
