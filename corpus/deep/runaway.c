/* Recursion without end reaches the default cap, says where, and aborts.
 *
 * runaway: descend
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned long descend(long n, unsigned long a, unsigned long b)
{
    if (n == 0)
        return 1;
    unsigned long below = descend(n - 1, a * 3 + b, b * 5 + a);
    return (below ^ a) * 7 + b;
}

int main(int argc, char **argv)
{
    (void)argv;
    printf("%lu\n", descend(argc > 1 ? -1 : 10, 1, 2));
    return 0;
}
