/* A call under likely() and unlikely(), which other flags define differently.
 *
 * also: -DNO_HINTS
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#ifdef NO_HINTS
#define likely(x) (x)
#define unlikely(x) (x)
#else
#define likely(x) __builtin_expect(!!(x), 1)
#define unlikely(x) __builtin_expect(!!(x), 0)
#endif

static unsigned walk(int n)
{
    if (unlikely(n <= 0))
        return 4;
    if (unlikely(walk(n - 1) & 2) && likely(walk(0)))
        return (unsigned)n * 5;
    return (unsigned)n + 1;
}

int main(int argc, char **argv)
{
    printf("%u\n", walk(argc > 1 ? atoi(argv[1]) : 10));
    return 0;
}
