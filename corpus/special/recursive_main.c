/* main calls itself, and returns 0 by falling off its end.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static int remaining = -1;
static unsigned hash;

int main(int argc, char **argv)
{
    int is_outermost = remaining < 0;
    if (is_outermost)
        remaining = argc > 1 ? atoi(argv[1]) : 10;
    int own = remaining;
    if (remaining-- > 1)
        hash += main(argc, argv);
    hash = hash * 31 + own;
    if (is_outermost)
        printf("%u\n", hash);
    else if (own % 2)
        return 3;
}
