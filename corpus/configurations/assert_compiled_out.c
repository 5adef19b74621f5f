/* Rewritten with NDEBUG, where the asserts that need a saved local and a call are
 * invisible.
 *
 * flags: -DNDEBUG
 * also: -UNDEBUG
 * deep: 50000
 */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned calls;

static unsigned walk(int n, unsigned ticket)
{
    calls++;
    if (n <= 0)
        return ticket;
    unsigned below = walk(n - 1, ticket + 1);
    assert(below == ticket + n);
    assert(walk(0, 4) == 4);
    return below;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth, 3));
    printf("%u calls\n", calls);
    return 0;
}
