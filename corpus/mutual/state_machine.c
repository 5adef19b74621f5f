/* Four members joined only by tail calls, with different parameters.
 *
 * shape: tail
 * stack: none
 * deep: 1000000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned idle(int n, unsigned hash);

static unsigned stop(unsigned hash, int n)
{
    return idle(n, hash * 7);
}

static unsigned run(int n, unsigned hash, char gear)
{
    if (n == 0)
        return hash;
    if (gear < 3)
        return run(n - 1, hash + gear, gear + 1);
    return stop(hash, n - 1);
}

static unsigned start(int n, unsigned hash)
{
    return run(n, hash ^ n, n % 3);
}

static unsigned idle(int n, unsigned hash)
{
    return n == 0 ? hash : start(n - 1, hash + 1);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 20;

    printf("%u\n", idle(depth, 0));
    return 0;
}
