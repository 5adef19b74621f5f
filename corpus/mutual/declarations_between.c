/* Types, globals and helpers appear between the members, and the first is used early.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned late(int n);

static unsigned early(int n)
{
    return n == 0 ? 1 : late(n - 1) * 3 + n;
}

static unsigned use_early(int n)
{
    return early(n) + 1;
}

typedef struct {
    unsigned weight;
} load;

static const load table[] = {{3}, {5}};

static unsigned weigh(load item)
{
    return item.weight;
}

static unsigned late(int n)
{
    load item = table[n % 2];
    return n == 0 ? 2 : early(n - 1) ^ weigh(item);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", use_early(depth));
    return 0;
}
