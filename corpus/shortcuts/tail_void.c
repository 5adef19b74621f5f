/* Tail calls with no return statement: at the end of branches, and before a break.
 *
 * shape: tail
 * stack: none
 * deep: 1000000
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

static void count_down(int n)
{
    note(n);
    if (n > 0) {
        switch (n % 3) {
        case 0:
            count_down(n - 1);
            break;
        case 1:
            count_down(n - 2);
            return;
        default:
            if (n % 2)
                count_down(n - 1);
            else
                count_down(n - 2);
        }
    }
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    count_down(depth);
    printf("%u\n", trace);
    return 0;
}
