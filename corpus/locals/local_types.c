/* Types, tags and enumerators that exist only inside the function or one block.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct cell {
    char unrelated;
};

static unsigned tally(int n)
{
    typedef unsigned short half;

    enum parity { EVEN, ODD } parity = n % 2;

    struct cell {
        half low, high;
    } cell = {n, n / 2};

    struct {
        double share;
    } unnamed = {n / 4.0};

    if (n <= 0)
        return sizeof(struct cell);
    unsigned total = tally(n - 1);
    if (parity == ODD) {
        typedef long half;

        struct cell {
            half wide;
        } inner = {n};

        total += tally(0);
        total += inner.wide + sizeof(half);
    }
    return total * 3 + cell.low + cell.high + (unsigned)unnamed.share;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", tally(depth));
    return 0;
}
