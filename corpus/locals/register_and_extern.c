/* Storage classes that a struct member cannot have, and declarations that are not locals.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

unsigned shared = 3;

static unsigned classes(register int n)
{
    extern unsigned shared;
    unsigned helper(unsigned);
    register unsigned fast = n * 2u;
    auto unsigned plain = shared++;
    if (n == 0)
        return 0;
    unsigned below = classes(n - 1);
    return helper(below) + fast + plain + shared;
}

unsigned helper(unsigned x)
{
    return x * 3;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", classes(depth));
    return 0;
}
