/* Long double, complex and enum values in a frame, between narrow ones.
 *
 * deep: 50000
 */
#include <complex.h>
#include <stdio.h>
#include <stdlib.h>

enum turn { LEFT = -1, RIGHT = 1 };

static long double spiral(int n, double complex at)
{
    char tag = n % 100;
    long double weight = 1.0L / (n + 1);
    enum turn turn = n % 3 ? LEFT : RIGHT;
    if (n == 0)
        return creal(at);
    long double below = spiral(n - 1, at + turn * I + 1);
    return below / 2 + weight + cimag(at) * turn + tag;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%La\n", spiral(depth, 0));
    return 0;
}
