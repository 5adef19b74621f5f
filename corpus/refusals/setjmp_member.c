/* One member calls setjmp and stays; the cycle that goes around it is still rewritten.
 *
 * refused: setjmp
 * remains: protect
 * deep: 50000
 */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf *handler;
static unsigned evaluate(int n);

static unsigned protect(int n)
{
    jmp_buf here, *outer = handler;
    volatile unsigned value = 77;
    handler = &here;
    if (!setjmp(here))
        value = evaluate(n);
    handler = outer;
    return value;
}

static unsigned apply(int n)
{
    return (n == 400 || n == 800 ? protect(n - 1) : evaluate(n - 1)) * 3;
}

static unsigned evaluate(int n)
{
    if (n == 0 && handler != NULL)
        longjmp(*handler, 1);
    return n == 0 ? 1 : apply(n) ^ n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 1000;

    printf("%u %u\n", evaluate(depth), evaluate(9));
    return 0;
}
