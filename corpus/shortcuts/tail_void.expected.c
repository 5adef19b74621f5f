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
    for (;;) {
        note(n);
        if (n > 0) {
            switch (n % 3) {
            case 0:
                n = n - 1;
                continue;
                break;
            case 1:
                n = n - 2;
                continue;
            default:
                if (n % 2) {
                    n = n - 1;
                    continue;
                } else {
                    n = n - 2;
                    continue;
                }
            }
        }
        break;
    }
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    count_down(depth);
    printf("%u\n", trace);
    return 0;
}
