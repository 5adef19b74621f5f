/* Sums and products that stay in range only in the original's order. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static int sum(const int *values, int count)
{
    unsigned sum_2 = 0;

    for (;;) {
        if (count == 0)
            return (int)sum_2;
        sum_2 += (unsigned)values[0];
        values = values + 1;
        count = count - 1;
    }
}

static int product(const int *values, int count)
{
    unsigned product_2 = 1;

    for (;;) {
        if (count == 0)
            return (int)product_2;
        product_2 *= (unsigned)values[0];
        values = values + 1;
        count = count - 1;
    }
}

int main(void)
{
    const int terms[] = {INT_MAX, INT_MAX, -INT_MAX, -1};
    const int factors[] = {INT_MAX, INT_MAX, 0, 3};

    printf("%d %d\n", sum(terms, 4), product(factors, 4));
    return 0;
}
