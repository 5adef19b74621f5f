/* The C library calls back into a function that is still running.
 *
 * refused: callback
 * remains: by_rank
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned rank(int n);

static int by_rank(const void *a, const void *b)
{
    unsigned left = rank(*(const int *)a), right = rank(*(const int *)b);
    return (left > right) - (left < right);
}

static int (*volatile comparison)(const void *, const void *);

static unsigned rank(int n)
{
    int items[3] = {n / 5, n / 7, n / 9};
    if (n < 2)
        return n;
    unsigned below = rank(n - 1);
    if (n % 8 == 0)
        qsort(items, 3, sizeof *items, comparison);
    return (below * 31 + items[0]) % 1009;
}

int main(void)
{
    comparison = by_rank;
    printf("%u\n", rank(200));
    return 0;
}
