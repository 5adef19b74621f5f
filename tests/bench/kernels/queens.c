/* Counts the ways to place queens.
 *
 * small: 5
 * large: 10
 */
#include "../kernel.h"

static bool is_safe(const int *columns, int row, int column)
{
    for (int i = 0; i < row; i++)
        if (columns[i] == column || abs(columns[i] - column) == row - i)
            return false;
    return true;
}

long place(int *columns, int size, int row)
{
    if (row == size)
        return 1;
    long ways = 0;
    for (int column = 0; column < size; column++) {
        if (is_safe(columns, row, column)) {
            columns[row] = column;
            ways += place(columns, size, row + 1);
        }
    }
    return ways;
}

void *prepare(int size)
{
    return allocate(size, sizeof(int));
}

unsigned long run(void *input, int size)
{
    return place(input, size, 0);
}
