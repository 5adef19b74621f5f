/* A macro means one thing in the first member and another in the second.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned second(int n);

#define FACTOR 3
#define ONLY_FIRST(x) ((x) + 1)

static unsigned first(int n)
{
    unsigned offset = n;
    return n == 0 ? FACTOR : ONLY_FIRST(second(n - 1)) * FACTOR + offset;
}

#undef FACTOR
#undef ONLY_FIRST
#define FACTOR 7
#define offset 11

static unsigned second(int n)
{
    return n == 0 ? FACTOR : first(n - 1) * FACTOR + offset;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", first(depth));
    return 0;
}
