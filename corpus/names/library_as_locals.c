/* Locals hide the library functions that a stack needs.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(int free, unsigned malloc)
{
    unsigned abort = free * 2u, memcpy = malloc + 1, size_t = 3, fprintf = 4;
    if (free == 0)
        return malloc;
    unsigned realloc = walk(free - 1, memcpy);
    return realloc * size_t + abort + memcpy + fprintf;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth, 1));
    return 0;
}
