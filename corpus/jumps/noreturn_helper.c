/* A mutual cycle leaves through an error function, past locals that escape.
 *
 * deep: 50000
 */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf on_error;
static unsigned reported;

static _Noreturn void fail(const unsigned *where)
{
    reported = *where;
    longjmp(on_error, 1);
}

static unsigned term(int n, const unsigned *above);

static unsigned expression(int n, const unsigned *above)
{
    unsigned own = *above + n;
    return term(n, &own) + own;
}

static unsigned term(int n, const unsigned *above)
{
    if (n == 0 && *above % 2)
        fail(above);
    return n == 0 ? 0 : expression(n - 1, above) * 3;
}

static void attempt(int depth, unsigned seed)
{
    if (setjmp(on_error))
        printf("failed at %u\n", reported);
    else
        printf("%u\n", expression(depth, &seed));
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 500;

    for (unsigned seed = 0; seed < 4; seed++)
        attempt(depth, seed);
    return 0;
}
