/* Two files have static functions of one name; only their own calls make a cycle.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

unsigned other(int n);

static unsigned walk(int n)
{
    return n == 0 ? other(3) : walk(n - 1) * 3 ^ n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u %u\n", walk(depth), other(depth));
    return 0;
}
