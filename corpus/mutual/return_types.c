/* Members that return nothing, a number, a pointer and a struct.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct range {
    unsigned low, high;
};

static unsigned trace;

/* Folds an event into the trace, so that any change of order shows. */
static unsigned note(unsigned event)
{
    trace = trace * 31 + event;
    return event;
}

static struct range bounds(int n);

static void record(int n)
{
    note(bounds(n).high);
}

static const char *name(int n)
{
    if (n > 0)
        record(n - 1);
    return trace % 2 ? "odd" : "even";
}

static double ratio(int n)
{
    return name(n)[0] / 4.0;
}

static struct range bounds(int n)
{
    struct range range = {n, ratio(n) * 2};
    range.high += range.low;
    return range;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    record(depth);
    printf("%u\n", trace);
    return 0;
}
