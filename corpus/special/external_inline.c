/* A declaration makes an inline definition an external one.
 */
#include <stdio.h>

static long tally;

int external_step(int n);

inline int external_step(int n)
{
    return n <= 0 ? 1 : external_step(n - 1) * 2 - n;
}

int external(int n)
{
    return external_step(n);
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)external(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
