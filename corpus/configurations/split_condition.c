/* An #if cuts through the middle of a condition.
 *
 * also: -DSTRICT
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(int n)
{
    if (n <= 0)
        return 2;
    unsigned below = walk(n - 1);
    if (below % 2 == 0
#ifdef STRICT
        && n % 3 != 0
#endif
    )
        below += 5;
    return below * 3 + 1;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
