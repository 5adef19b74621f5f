/* A parameter's address is passed down, even by a tail call.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned relay(int n, unsigned value, unsigned *above)
{
    *above += n;
    if (n == 0)
        return value + *above;
    if (n % 2)
        return relay(n - 1, *above + 1, &value);
    unsigned below = relay(n - 1, value, &value);
    return below * 3 + value;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    unsigned top = 1;
    printf("%u\n", relay(depth, 2, &top));
    return 0;
}
