/* The comma operator orders the effects before and after a call.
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

static unsigned step(int n)
{
    unsigned kept;
    if (n <= 0)
        return note(5);
    note(1), step(0), note(2);
    return kept = note(n), n--, kept += step(n), note(kept), kept * 3;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", step(depth));
    printf("%u\n", trace);
    return 0;
}
