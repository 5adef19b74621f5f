/* Minors of a matrix: a parameter and a local whose rows have a length known at run time. */
#include <stdio.h>
#include <stdlib.h>

static long determinant(int n, long matrix[n][n])
{
    if (n == 1)
        return matrix[0][0];
    long total = 0, minor[n - 1][n - 1];
    for (int skip = 0; skip < n; skip++) {
        for (int row = 1; row < n; row++)
            for (int column = 0; column < n - 1; column++)
                minor[row - 1][column] = matrix[row][column + (column >= skip)];
        total += (skip % 2 ? -1 : 1) * matrix[0][skip] * determinant(n - 1, minor);
    }
    return total;
}

int main(void)
{
    long matrix[5][5];

    for (int i = 0; i < 25; i++)
        matrix[i / 5][i % 5] = (i * i * i + 3) % 17;
    printf("%ld\n", determinant(5, matrix));
    return 0;
}
