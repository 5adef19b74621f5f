/* A call inside assert is made in one build and not in the other.
 *
 * also: -DNDEBUG
 * deep: 50000
 */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned calls;

static unsigned walk(int n)
{
    calls++;
    if (n <= 0)
        return 1;
    assert(walk(0) == 1);
    return walk(n - 1) * 3 ^ n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    printf("%u calls\n", calls);
    return 0;
}
