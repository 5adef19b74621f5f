/* Calls in the conditions of an else-if chain run only when they are reached.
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

static int grade(int n)
{
    note(n);
    if (n <= 0)
        return -n;
    else if (grade(n - 1) == 0)
        return 1;
    else if (grade(-(n % 2)))
        return 2;
    else if (n % 3 == 0)
        return 3;
    else if (!grade(0))
        return 0;
    return 4;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 20;

    printf("%d\n", grade(depth));
    printf("%u\n", trace);
    return 0;
}
