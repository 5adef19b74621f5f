/* Calls in a switch's subject and in cases that fall through, inside a loop.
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

static int dispatch(int n)
{
    int total = 0;
    if (n <= 0)
        return -n;
    for (int i = 0; i < 5; i++) {
        switch (dispatch(-i)) {
        case 0:
            total += dispatch(n - 1) % 100;
        /* fall through */
        default:
            total += dispatch(-2);
            break;
        case 2:
            if (dispatch(-(n % 2)))
                continue;
        /* fall through */
        case 3: {
            int inner = dispatch(-i);
            total += inner;
        }
        }
        note(total);
    }
    return total;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d\n", dispatch(depth));
    printf("%u\n", trace);
    return 0;
}
