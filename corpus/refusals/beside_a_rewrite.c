/* A refusal does not keep the file's other cycle from being rewritten.
 *
 * std: gnu11
 * refused: setjmp
 * remains: guard
 * deep: 50000
 */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static int guard(volatile int n)
{
    sigjmp_buf here;
    if (sigsetjmp(here, 0))
        return -1;
    return n == 0 ? 0 : guard(n - 1) + 2;
}

static unsigned walk(int n)
{
    return n == 0 ? 1 : walk(n - 1) * 3 ^ n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d %u\n", guard(4), walk(depth));
    return 0;
}
