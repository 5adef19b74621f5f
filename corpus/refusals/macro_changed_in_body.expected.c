/* A condition cannot be repeated above the line that defines its macro.
 *
 * refused: changes inside the function
 * remains: walk
 */
#include <stdio.h>

static long tally;

int walk(int n)
{
    if (n <= 0)
        return 1;
#define LOCAL 1
#if LOCAL
    int k = n * 2;
    tally += walk(n - 1);
    tally += k;
#endif
    tally += walk(n - 2);
#undef LOCAL
    return n;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)walk(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
