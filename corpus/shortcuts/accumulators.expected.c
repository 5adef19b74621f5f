/* Associative operations on unsigned values need no stack.
 *
 * stack: none
 * deep: 1000000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned add(unsigned n)
{
    unsigned int sum = 0;

    for (;;) {
        if (n == 0) {
            sum += 7;
            return sum;
        }
        sum += n;
        n = n - 1;
    }
}

static unsigned multiply(unsigned n)
{
    unsigned int product = 1;

    for (;;) {
        if (n == 0) {
            product *= 7;
            return product;
        }
        product *= (n | 1);
        n = n - 1;
    }
}

static unsigned toggle(unsigned n)
{
    unsigned int bits = 0;

    for (;;) {
        if (n == 0) {
            bits ^= 7;
            return bits;
        }
        bits ^= (n * 77);
        n = n - 1;
    }
}

static unsigned clear(unsigned n)
{
    unsigned int bits = ~(unsigned int)0;

    for (;;) {
        if (n == 0) {
            bits &= ~1u;
            return bits;
        }
        bits &= ~(n << 8);
        n = n - 1;
    }
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u %u %u %u\n", add(depth), multiply(depth), toggle(depth), clear(depth));
    return 0;
}
