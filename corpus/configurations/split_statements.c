/* An #if lies around a head, an else or a part of the condition of a statement with a call.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

int with_else(int n)
{
    if (n <= 0)
        return 1;
#ifdef OTHER
    if (n == 3)
        tally += with_else(n - 2);
    else
#endif
        tally += 2 * with_else(n - 1);
    return n;
}

int with_head(int n)
{
    if (n <= 0)
        return 1;
#ifdef OTHER
    for (int i = 0; i < 2; i++) {
#else
    if (n) {
#endif
        tally += with_head(n - 1);
    }
    return n;
}

int with_test(int n)
{
    if (n <= 0)
        return 1;
    if (n > 1 &&
#ifdef OTHER
        n != 3 &&
#endif
        with_test(n - 1))
        tally++;
    return n;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)with_else(i));
        printf(" %g", (double)with_head(i));
        printf(" %g", (double)with_test(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
