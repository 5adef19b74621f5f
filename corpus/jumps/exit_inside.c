/* The program ends from the bottom of the recursion, and its frames are no leak.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(int n, unsigned seed)
{
    if (n == 0) {
        printf("%u\n", seed);
        exit(0);
    }
    return n < 0 ? 0 : walk(n - 1, seed * 3 + n) * 5 ^ seed;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 2000;

    return walk(depth, 1) != 0;
}
