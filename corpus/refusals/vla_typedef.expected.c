/* A pointer to a variable-length row, and a typedef of one, keep their stride.
 *
 * refused: variable-length type
 * remains: stride
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned cells[32];

static unsigned stride(int n)
{
    int width = n % 4 + 1;
    typedef unsigned row[width];
    row *rows = (row *)cells;
    width = 99;
    if (n == 0)
        return 1;
    unsigned below = stride(n - 1);
    rows[2][0] += n;
    return below * 3 + rows[1][0] + sizeof *rows + sizeof(row) + width;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", stride(depth));
    return 0;
}
