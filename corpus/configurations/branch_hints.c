/* Calls inside hints and other macros that have a definition for each compiler.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

#ifdef OTHER
#define likely(x) (x)
#define unlikely(x) (x)
#else
#define likely(x) __builtin_expect(!!(x), 1)
#define unlikely(x) __builtin_expect(!!(x), 0)
#endif
int hinted(int n)
{
    if (unlikely(n <= 0))
        return 1;
    if (likely(hinted(n - 1) > 1))
        tally++;
    while (unlikely(hinted(n - 2) > 100))
        tally--;
    return n + 1;
}

#ifdef OTHER
#define A(x) ((x) + 1)
#define B(x) ((x) * 2)
#else
#define A(x) (x)
#define B(x) (x)
#endif
int scaled(int n)
{
    if (n <= 0)
        return 1;
    return A(scaled(n - 1)) + B(scaled(n - 2));
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)hinted(i));
        printf(" %g", (double)scaled(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
