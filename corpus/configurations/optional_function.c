/* One recursive function exists only under a flag; the next needs the support code either
 * way.
 *
 * flags: -DEXTRA
 * also: -UEXTRA
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#ifdef EXTRA
static unsigned extra(int n)
{
    return n == 0 ? 2 : extra(n - 1) * 5 ^ n;
}
#endif

static unsigned walk(int n)
{
    return n == 0 ? 1 : walk(n - 1) * 3 ^ n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

#ifdef EXTRA
    printf("%u\n", extra(depth));
#endif
    printf("%u\n", walk(depth));
    return 0;
}
