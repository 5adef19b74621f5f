/* A typedef and an array's length depend on the build.
 *
 * also: -DWIDE
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#ifdef WIDE
typedef unsigned long word;
#define SLOTS 5
#else
typedef unsigned short word;
#define SLOTS 2
#endif

static word walk(int n)
{
    word slots[SLOTS];
    if (n <= 0)
        return (word)-1 / 3;
    for (int i = 0; i < SLOTS; i++)
        slots[i] = (word)-n / (i + 1);
    word mixed = walk(n - 1) / 2 + walk(0);
    return mixed ^ slots[SLOTS - 1] ^ sizeof slots;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%lu\n", (unsigned long)walk(depth));
    return 0;
}
