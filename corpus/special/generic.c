/* _Generic evaluates only the chosen call, and sees the locals' original types.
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

static unsigned walk(int n)
{
    const short own = n % 100;
    note(n);
    if (n <= 0)
        return 1;
    unsigned below = _Generic(walk(n), unsigned: walk(n - 1), default: walk(n + 1));
    return below * _Generic(&own, const short *: 3, default: 4) + own +
           _Generic(own, short: walk, default: abs)(0);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    printf("%u\n", trace);
    return 0;
}
