/* An inner cycle is abandoned while an outer one, further up, still needs its frames.
 *
 * deep: 20000
 */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf on_error;

static unsigned inner(int n)
{
    if (n == 0)
        longjmp(on_error, 1);
    return n < 0 ? 1 : inner(n - 2) * 3 ^ n;
}

static unsigned protect(int n)
{
    if (setjmp(on_error))
        return 7;
    return inner(n);
}

static unsigned outer(int n)
{
    if (n == 0)
        return 0;
    unsigned before = protect(n % 301);
    unsigned below = outer(n - 1);
    return below * 5 + before + protect(n % 200);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 700;

    printf("%u\n", outer(depth));
    return 0;
}
