/* Operations that look like accumulators and are not.
 *
 * deep: 100000
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static int alternate(int n)
{
    return n == 0 ? 0 : n - alternate(n - 1);
}

static unsigned mixed(unsigned n)
{
    if (n == 0)
        return 1;
    if (n % 2)
        return 3 * mixed(n - 1);
    return n + mixed(n - 1);
}

static bool saturate(int n)
{
    return n == 0 ? 0 : (n == 3 ? -2 : n == 2) + saturate(n - 1) + (n == 1);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 3;

    printf("%d %u %d\n", alternate(depth), mixed(depth), saturate(depth));
    return 0;
}
