#include <setjmp.h>

static jmp_buf out;

static int dive(int n)
{
    if (n == 3 && setjmp(out))
        return -1;
    if (n == 0)
        longjmp(out, 1);
    return dive(n - 1) + 1;
}

int main(void)
{
    return dive(3) != -1;
}
