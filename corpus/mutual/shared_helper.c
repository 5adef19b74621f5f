/* One member is called from several places, and must return to the right one.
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

static void statement(int n);

static unsigned block(int n)
{
    unsigned mark = note(n);
    if (n > 0)
        statement(n - 1);
    return mark;
}

static void branch(int n)
{
    note(block(0) + 1);
    note(block(n) + 2);
}

static void statement(int n)
{
    if (n % 3 == 0)
        branch(n);
    else if (n % 3 == 1)
        note(block(n) + 3);
    else
        for (int i = 0; i < 2; i++)
            note(block(i * n) + 4);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    statement(depth);
    printf("%u\n", trace);
    return 0;
}
