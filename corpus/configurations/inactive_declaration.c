/* A local that exists in one build only, and one whose type differs.
 *
 * also: -DDEBUG
 * also: -DWIDE
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned long walk(int n)
{
#ifdef WIDE
    unsigned long own = n * 0x100000001;
#else
    unsigned char own = n * 77;
#endif
#ifdef DEBUG
    unsigned entered = n * 5;
#endif
    if (n == 0)
        return 1;
    unsigned long total = walk(n - 1) * 3 + own;
#ifdef DEBUG
    total ^= entered;
#endif
    return total;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%lu\n", walk(depth));
    return 0;
}
