/* ?: without a middle evaluates its first operand once.
 *
 * std: gnu11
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

static unsigned find(int n)
{
    note(n);
    if (n <= 0)
        return -n;
    unsigned found = find(n - 1) % 3 ?: find(-4);
    return (note(n) % 2 ?: find(-2)) + found;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", find(depth));
    printf("%u\n", trace);
    return 0;
}
