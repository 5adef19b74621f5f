/* Another build adds arms to an if, and they leave by return and by goto.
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
    unsigned below = walk(n - 1);
    if (n % 11 == 0)
        goto out;
    if (below % 2)
        below += 5;
#ifdef CHECKED
    else if (below % 5 == 0)
        return n;
    else if (below % 3 == 0)
        goto out;
#endif
    below = below * 3 + 1;
out:
    return below ^ n;
}

int main(int argc, char **argv)
{
    printf("%u\n", walk(argc > 1 ? atoi(argv[1]) : 100));
    return 0;
}
