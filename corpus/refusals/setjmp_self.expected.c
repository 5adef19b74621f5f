/* A function that calls setjmp needs its native frame, so it stays as it is.
 *
 * refused: setjmp
 * remains: guard
 */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static int guard(int n, jmp_buf *outer)
{
    jmp_buf here;
    if (n == 0)
        longjmp(*outer, 1);
    if (setjmp(here))
        return n;
    return n > 0 ? guard(n - 1, &here) + 10 : 0;
}

int main(void)
{
    printf("%d\n", guard(5, NULL));
    return 0;
}
