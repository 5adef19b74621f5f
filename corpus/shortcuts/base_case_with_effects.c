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

static unsigned count(int n, unsigned char low)
{
    if (note(low) == 0 || n <= 0)
        return note(n + 5);
    unsigned first = count(0, n + 256);
    unsigned second = count(n - 1, (n | 1) + 256);
    return first + second + count(n, n << 8);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", count(depth, 1));
    printf("%u\n", trace);
    return 0;
}
