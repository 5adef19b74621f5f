/* Calls as arguments: of another function, of a variadic one, and of itself.
 *
 * shape: nested
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static int larger(long a, long b)
{
    return a > b ? a : b;
}

static int climb(int n, int floor)
{
    if (n <= 0)
        return floor + 1;
    if (n < 3)
        printf("%d %.1f\n", climb(0, n), (double)climb(0, floor));
    return larger(climb(n - 1, climb(0, floor)), climb(0, n)) % 1000;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d\n", climb(depth, 0));
    return 0;
}
