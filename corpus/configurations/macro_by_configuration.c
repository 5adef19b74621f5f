/* Macros that are empty in this build name a local, or return, in another.
 *
 * also: -DDEBUG
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

unsigned trace;

#ifdef DEBUG
#define LOG(value) (trace = trace * 31 + (value))
#define LEAVE() LOG(level)
#define CHECK(condition) \
    if (!(condition))    \
    return 0
#else
#define LOG(value) ((void)0)
#define LEAVE() ((void)0)
#define CHECK(condition) ((void)0)
#endif

static unsigned walk(int n, unsigned level)
{
    if (n == 0)
        return level;
    unsigned below = walk(n - 1, level + 2);
    LOG(n);
    LEAVE();
    CHECK(below % 7 != 0);
    return below * 3 + 1;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth, 0));
    printf("%u\n", trace);
    return 0;
}
