/* Arguments with effects: gcc goes from right to left, clang from left to right.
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

static unsigned join(unsigned a, unsigned b, unsigned c)
{
    return a * 9 + b * 3 + c;
}

static unsigned visit(int n, unsigned tag)
{
    note(tag);
    if (n <= 0)
        return trace;
    return join(visit(note(n) - 1, note(7)), note(8), visit(0, 9));
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 5;

    printf("%u\n", visit(depth, 0));
    return 0;
}
