/* Floating-point addition is not associative, so its order must stay.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static double harmonic(int from, int to)
{
    if (from > to)
        return 0;
    return 1.0 / from + harmonic(from + 1, to);
}

static int truncated(int n)
{
    return n == 0 ? 0 : 0.75 * (n % 3) + truncated(n - 1);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 1000;

    printf("%a %d\n", harmonic(1, depth), truncated(depth));
    return 0;
}
