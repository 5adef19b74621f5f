/* Parameters that are passed on as they stand, but that the body also assigns.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned drift(int n, unsigned step)
{
    if (n == 0)
        return step;
    step += n;
    unsigned below = drift(n - 1, step);
    n /= 2;
    return below * 3 + step + n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", drift(depth, 1));
    return 0;
}
