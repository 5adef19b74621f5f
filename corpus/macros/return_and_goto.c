/* Macros that return from the function or jump to its label.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) \
    do {                   \
        if (!(condition))  \
            return -1;     \
    } while (0)
#define TRY(call)              \
    if ((status = (call)) < 0) \
    goto fail
static unsigned trace;

/* Folds an event into the trace, so that any change of order shows. */
static unsigned note(unsigned event)
{
    trace = trace * 31 + event;
    return event;
}

static int load(int n)
{
    int status;
    REQUIRE(n != -2);
    if (n <= 0)
        return 0;
    TRY(load(n - 1));
    REQUIRE(load(-1) == 0);
    TRY(load(n % 5 ? 0 : -2));
    return status + 1;
fail:
    note(n);
    return n % 2 ? status : 0;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 12;

    printf("%d\n", load(depth));
    printf("%u\n", trace);
    return 0;
}
