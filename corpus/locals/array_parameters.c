/* Parameters written as arrays and functions are pointers.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned twice(unsigned x)
{
    return 2 * x + 1;
}

static unsigned fold(int n, const int row[static 2], int grid[][2],
                     unsigned apply(unsigned))
{
    if (n == 0)
        return row[0];
    unsigned below = fold(n - 1, grid[n % 2], grid, n % 2 ? twice : apply);
    return apply(below) + row[1] + grid[1][0];
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    int grid[2][2] = {{1, 2}, {3, 4}};
    printf("%u\n", fold(depth, grid[0], grid, twice));
    return 0;
}
