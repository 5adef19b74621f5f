/* Calls as operands of unary and binary operators and casts.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned mix(int n)
{
    if (n <= 0)
        return 3 - n;
    return (~mix(n - 1) >> 1) + (unsigned char)-mix(0) * !mix(-1) + (mix(-2) < mix(-3));
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", mix(depth));
    return 0;
}
