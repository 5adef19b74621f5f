/* Strict C99: a label may not stand before a declaration, nor end a block.
 *
 * std: c99
 * flags: -pedantic-errors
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

static inline void visit(int n)
{
    if (n <= 0)
        return;
    visit(n - 1);
    unsigned mark = note(n); // a declaration right after a call
    for (int i = 0; i < 2; i++) {
        note(mark);
        visit(-i);
    }
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    visit(depth);
    printf("%u\n", trace);
    return 0;
}
