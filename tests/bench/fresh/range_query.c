/* Sums ranges with a segment tree.
 *
 * small: 16
 * large: 65536
 */
#include "../kernel.h"

long query(const long *sums, int node, int low, int high, int from, int to)
{
    if (to < low || high < from)
        return 0;
    if (from <= low && high <= to)
        return sums[node];
    int middle = low + (high - low) / 2;
    return query(sums, 2 * node, low, middle, from, to) +
           query(sums, 2 * node + 1, middle + 1, high, from, to);
}

void *prepare(int size)
{
    long *sums = allocate(size, 2 * sizeof *sums);
    for (long i = 2L * size - 1; i > 0; i--)
        sums[i] = i >= size ? scramble(i) % 100 : sums[2 * i] + sums[2 * i + 1];
    return sums;
}

unsigned long run(void *input, int size)
{
    unsigned long total = 0;
    for (int from = 0; from < size; from++)
        total += query(input, 1, 0, size - 1, from, from + (int)(scramble(from) % (size - from)));
    return total;
}
