/* Members of a returned struct, an array among them, and of a returned pointer.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

struct span {
    unsigned length;
    unsigned ends[2];
};

static struct span grow(int n)
{
    if (n <= 0)
        return (struct span){1, {2, 3}};
    unsigned end = grow(0).ends[n % 2];
    return (struct span){grow(n - 1).length * 3 + end, {end, n}};
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", grow(depth).length);
    return 0;
}
