/* Branches that no build here takes: prose under #if 0, and another platform's code.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#endif

static unsigned walk(int n)
{
    if (n == 0)
        return 1;
#if 0
    This used to return walk(n - 2), which was wrong {
#endif
    unsigned below = walk(n - 1);
#ifdef _WIN32
    DWORD ticks = GetTickCount();
    if (ticks == 0)
        return walk(0);
#endif
    return below * 3 ^ n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
