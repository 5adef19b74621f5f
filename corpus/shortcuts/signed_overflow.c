/* Sums and products that stay in range only in the original's order. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static int sum(const int *values, int count)
{
    if (count == 0)
        return 0;
    return values[0] + sum(values + 1, count - 1);
}

static int product(const int *values, int count)
{
    if (count == 0)
        return 1;
    return values[0] * product(values + 1, count - 1);
}

int main(void)
{
    const int terms[] = {INT_MAX, INT_MAX, -INT_MAX, -1};
    const int factors[] = {INT_MAX, INT_MAX, 0, 3};

    printf("%d %d\n", sum(terms, 4), product(factors, 4));
    return 0;
}
