/* Locals that hide a parameter, a global and each other, all live across calls.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned value = 1000;

static unsigned shade(int n)
{
    if (n <= 0)
        return value;
    unsigned total = value;
    unsigned value = n;
    {
        int next = n - 1;
        double n = 0.5;
        char value = 'a';
        total += shade(next);
        total += value * n;
        for (long value = 0; value < 2; value++)
            total += shade(0) * value;
    }
    return total * 3 + value + n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", shade(depth));
    return 0;
}
