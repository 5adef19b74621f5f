/* Volatile and atomic locals, saved and passed down.
 *
 * deep: 50000
 */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(volatile int n, atomic_uint *above)
{
    volatile unsigned seen = n;
    _Atomic unsigned own = 1, kept = n;
    atomic_fetch_add(above, n);
    if (n == 0)
        return 1;
    unsigned below = walk(n - 1, &own);
    kept += below;
    return below * 3 + seen + atomic_load(&own) + kept + n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    atomic_uint top = 0;
    printf("%u\n", walk(depth, &top));
    return 0;
}
