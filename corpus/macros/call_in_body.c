/* The call hides in a macro's body, two levels down.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define DESCEND(n) walk((n) - 1)
#define SCALED(n) (DESCEND(n) * FACTOR)
#define FACTOR 3
#define GROUND walk(0)

static unsigned walk(int n)
{
    if (n == 0)
        return FACTOR;
    return SCALED(n) ^ (GROUND + n);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
