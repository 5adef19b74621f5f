/* Each branch of an #if chain makes its own calls.
 *
 * also: -DMODE=1
 * also: -DMODE=2
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(int n)
{
    if (n <= 0)
        return 1 - n;
#if MODE == 1
    unsigned below = walk(n - 2) + walk(-1);
#elif MODE == 2
    unsigned below = n % 2 ? walk(n - 1) : walk(n - 3) * 7;
#else
    unsigned below = walk(n - 1);
#endif
    return below * 3 ^ n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
