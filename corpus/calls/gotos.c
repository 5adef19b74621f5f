/* Calls among gotos that go back, forward, and into a block.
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

static int retry(int n)
{
    int tries = 0, status = 0;
    if (n <= 0)
        goto done;
    if (n % 2)
        goto inside;
again:
    if (retry(0) == 0 && ++tries < 3)
        goto again;
    if (tries > 0) {
        status = 5;
    inside:
        status += retry(n - 1);
        if (status > 12)
            goto fail;
    }
    goto done;
fail:
    status = retry(-1);
done:
    note(tries);
    return status;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 20;

    printf("%d\n", retry(depth));
    printf("%u\n", trace);
    return 0;
}
