/* One member of a cycle exists only under a flag.
 *
 * flags: -DEXTRA
 * also: -UEXTRA
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(int n);

#ifdef EXTRA
static unsigned detour(int n)
{
    return walk(n - 1) * 5 + n;
}
#endif

static unsigned walk(int n)
{
    if (n == 0)
        return 1;
#ifdef EXTRA
    if (n % 2)
        return detour(n) + 1;
#endif
    return walk(n - 1) * 3 ^ n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
