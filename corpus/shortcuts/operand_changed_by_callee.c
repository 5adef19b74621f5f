/* The other operand is read after the call, which changes it.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned weight = 1;

static unsigned total(int n)
{
    if (n == 0)
        return 0;
    weight += n;
    unsigned rest = total(n - 1);
    return rest + weight;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", total(depth));
    return 0;
}
