/* Associative operations on unsigned values need no stack.
 *
 * stack: none
 * deep: 1000000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned add(unsigned n)
{
    return n == 0 ? 7 : n + add(n - 1);
}

static unsigned multiply(unsigned n)
{
    return n == 0 ? 7 : multiply(n - 1) * (n | 1);
}

static unsigned toggle(unsigned n)
{
    return n == 0 ? 7 : (n * 77) ^ toggle(n - 1);
}

static unsigned clear(unsigned n)
{
    return n == 0 ? ~1u : clear(n - 1) & ~(n << 8);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u %u %u %u\n", add(depth), multiply(depth), toggle(depth), clear(depth));
    return 0;
}
