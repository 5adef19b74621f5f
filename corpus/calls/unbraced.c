/* Calls and returns as whole bodies without braces, next to an else.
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

static void visit(int n)
{
    if (n > 0)
        for (int i = 0; i < 2; i++)
            if (i == 0)
                visit(n - 1);
            else
                while (n % 4)
                    visit(-(n++ % 4));
    else if (n == -1)
        do
            visit(0);
        while (0);
    else if (n == -2)
        return;
    note(n);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    visit(depth);
    printf("%u\n", trace);
    return 0;
}
