/* Calls on either side of plain and compound assignments, and under increments.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned cells[4];

static unsigned *cell(int n)
{
    if (n <= 0)
        return &cells[-n];
    *cell(n - 1) += n;
    unsigned old = (*cell(-1))++;
    *cell(-2) = old * 3;
    old ^= *cell(-3) = *cell(0);
    return &cells[old % 4];
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    cell(depth);
    printf("%u %u %u %u\n", cells[0], cells[1], cells[2], cells[3]);
    return 0;
}
