/* Every depth in turn, with a loop of calls at the bottom: each chunk boundary is met from
 * both sides.
 *
 * deep: 6000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned dive(int n, unsigned seed)
{
    if (n < 0)
        return seed;
    if (n > 0)
        return dive(n - 1, seed * 3 + 1) * 5 ^ seed;
    for (int i = 0; i < 3; i++)
        seed += dive(-1, seed) * 7;
    return seed;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 1200;

    unsigned hash = 0;
    for (int n = 0; n <= depth; n += 1 + n / 1200 * 50)
        hash = hash * 31 + dive(n, n);
    printf("%u\n", hash + dive(4 * depth, 1));
    return 0;
}
