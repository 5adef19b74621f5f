/* A call in each clause of a for loop, with continue and break in its body.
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

static int walk(int n)
{
    note(n);
    if (n <= 0)
        return -n;
    int total = 0;
    for (int i = walk(n - 1) % 2, turns = 0; i < walk(-6); i += walk(-1), turns++) {
        if (i == 2)
            continue;
        if (i == 5 && n % 2)
            break;
        total += i + turns;
    }
    return total;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d\n", walk(depth));
    printf("%u\n", trace);
    return 0;
}
