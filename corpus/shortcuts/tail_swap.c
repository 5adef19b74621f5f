/* A tail call whose arguments read each other's parameters.
 *
 * shape: tail
 * stack: none
 * deep: 1000000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned rotate(int n, unsigned a, unsigned b, unsigned c)
{
    if (n == 0)
        return a * 100 + b * 10 + c;
    return rotate(n - 1, b, c + n, a);
}

static int gcd(int a, int b)
{
    return b == 0 ? a : gcd(b, a % b);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u %d\n", rotate(depth, 1, 2, 3), gcd(1071, 462));
    return 0;
}
