/* Macros declare locals that are live across the call, one with a pasted name.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define SAVE(name) unsigned saved_##name = name
#define RESTORE(name) name = saved_##name
#define BUFFER char buffer[12], *cursor = buffer

static unsigned mode = 1;

static unsigned walk(int n)
{
    SAVE(mode);
    BUFFER;
    if (n == 0)
        return mode;
    *cursor++ = n % 100;
    mode = mode * 3 + n;
    unsigned below = walk(n - 1);
    RESTORE(mode);
    return below + mode + cursor[-1];
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
