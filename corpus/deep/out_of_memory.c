/* An allocation that fails below the cap also says where, and aborts.
 *
 * runaway: descend
 * memory: 64
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned long descend(long n, unsigned long seed)
{
    if (n == 0)
        return 1;
    unsigned long below = descend(n - 1, seed * seed + 1);
    return (below ^ seed) * 7;
}

int main(int argc, char **argv)
{
    (void)argv;
    printf("%lu\n", descend(argc > 1 ? -1 : 10, 2));
    return 0;
}
