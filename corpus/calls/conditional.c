/* Calls in all three operands of ?:, with arms of different types and void arms.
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

static int pick(int n)
{
    note(n);
    if (n <= 0)
        return -n;
    int half = (pick(n - 1) % 2 ? pick(-3) : 2.0) / 2 * 4;
    n % 2 ? (void)pick(-1) : (void)note(9);
    const char *word = pick(-(n % 2)) ? "odd" : NULL;
    return half + (word ? pick(-1) : n % 3 ? pick(-2) : pick(-5));
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 12;

    printf("%d\n", pick(depth));
    printf("%u\n", trace);
    return 0;
}
