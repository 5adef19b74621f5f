/* Calls in while and do conditions, which continue must reach.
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

static int spin(int n)
{
    int i = 0;
    note(n);
    if (n <= 0)
        return -n;
    while (i < spin(-3))
        if (++i == 2)
            continue;
        else
            note(i);
    do {
        if (i == 4)
            continue;
        if (i == 5)
            note(spin(n - 1));
    } while (++i < spin(-7));
    return i + n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d\n", spin(depth));
    printf("%u\n", trace);
    return 0;
}
