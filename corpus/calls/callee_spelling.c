/* A direct call may spell its function in several ways.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned spell(int n)
{
    if (n <= 0)
        return 1 - n;
    return (spell)(n - 1) * 3 + (*spell)(-1) + (&spell)(-2) * (**spell)(-3);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", spell(depth));
    return 0;
}
