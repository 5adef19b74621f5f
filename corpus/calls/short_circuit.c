/* Calls under && and ||, whose value is 0 or 1 whatever the operands are.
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

static int probe(int n)
{
    note(n);
    if (n <= 0)
        return -n;
    int both = probe(n - 1) && probe(-7);
    int either = n % 2 || probe(-(n % 3) * 4);
    int mixed = (probe(0) && probe(-1)) || (note(n) % 5 && !probe(-(n % 2)));
    return both + 2 * either + 4 * mixed;
}

static double half(int n)
{
    return n == 0 ? 0.5 : n > 0 && half(n - 1);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 12;

    printf("%d %g\n", probe(depth), half(1));
    printf("%u\n", trace);
    return 0;
}
