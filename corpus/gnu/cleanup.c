/* Cleanups run in reverse order, after the returned value is made, however a scope is
 * left.
 *
 * std: gnu11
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

static void release(unsigned *resource)
{
    note(*resource);
}

static unsigned walk(int n)
{
    __attribute__((cleanup(release))) unsigned outer = n;
    if (n <= 0)
        return trace;
    for (int i = 0; i < 3; i++) {
        __attribute__((cleanup(release))) unsigned turn = i + 10;
        if (i == 0)
            continue;
        turn += walk(0);
        if (n % 2)
            break;
        if (i == 2)
            goto last;
    }
last:;
    __attribute__((cleanup(release))) unsigned inner = n * 2u;
    return walk(n - 1);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    printf("%u\n", trace);
    return 0;
}
