/* An early return that only one build has.
 *
 * also: -DCHECKED
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(int n)
{
    if (n == 0)
        return 1;
#ifdef CHECKED
    if (n == 3)
        return 99;
#endif
    unsigned below = walk(n - 1);
#if defined(CHECKED) && !defined(LENIENT)
    if (below % 5 == 0)
        return n;
#endif
    return below * 3 ^ n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
