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
    unsigned int next_b;

    for (;;) {
        if (n == 0)
            return a * 100 + b * 10 + c;
        next_b = c + n;
        n = n - 1;
        c = a;
        a = b;
        b = next_b;
    }
}

static int gcd(int a, int b)
{
    int next_b;

    for (;;) {
        if (b == 0)
            return a;
        next_b = a % b;
        a = b;
        b = next_b;
    }
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u %d\n", rotate(depth, 1, 2, 3), gcd(1071, 462));
    return 0;
}
