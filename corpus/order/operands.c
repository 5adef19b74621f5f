/* Two calls with effects under one operator.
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

static unsigned visit(int n)
{
    note(n);
    if (n <= 0)
        return trace;
    return visit(n - 1) - visit(-1) * note(3);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 5;

    printf("%u\n", visit(depth));
    return 0;
}
