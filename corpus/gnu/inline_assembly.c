/* An empty asm statement reads and writes locals across the call.
 *
 * std: gnu11
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(int n)
{
    unsigned own = n * 5u, copy;
    if (n == 0)
        return 1;
    unsigned below = walk(n - 1);
    __asm__("" : "=r"(copy) : "0"(own));
    return below * 3 + copy;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
