/* The callee changes the variable that its result is added to.
 *
 * order: compiler
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned total;

static unsigned add(int n)
{
    total += 3;
    if (n > 0)
        total += add(n - 1);
    return n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 5;

    add(depth);
    printf("%u\n", total);
    return 0;
}
