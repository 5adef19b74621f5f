/* Ten thousand escapes from deep inside the cycle leak nothing.
 *
 * deep: 1000 50000
 * memory: 64
 */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf on_error;

static unsigned walk(int n, unsigned seed)
{
    if (n == 0) {
        if (seed % 8 != 0)
            longjmp(on_error, 1);
        return seed;
    }
    return walk(n - 1, seed * 5 + 8) * 3 ^ seed;
}

static unsigned attempt(int depth, unsigned seed)
{
    if (setjmp(on_error))
        return 1;
    return walk(depth, seed);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 100;

    unsigned total = attempt(argc > 2 ? atoi(argv[2]) : 1, 1);
    for (int i = 0; i < 12000; i++)
        total += attempt(depth, i);
    printf("%u\n", total);
    return 0;
}
