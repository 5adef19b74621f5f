/* Calls in initializers: one declarator of several, an array, a struct with designators.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

struct pair {
    unsigned low, high;
};

static unsigned build(int n)
{
    if (n <= 0)
        return 2 - n;
    unsigned before = n, middle = build(n - 1) + before, after = middle * 3, *last = &after;
    unsigned row[4] = {before, build(0), build(-1)};
    struct pair pair = {.high = build(-2), .low = middle};
    return *last + row[1] + row[2] * row[0] + row[3] + pair.low * pair.high;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", build(depth));
    return 0;
}
