/* An array parameter is const by its brackets.
 */
#include <stdio.h>

static long tally;

static int first_step(int n, int b[const])
{
    if (n <= 0)
        return 0;
    return *b - first_step(n - 1, b + 1);
}

int first(int n)
{
    int a[7] = {1, 2, 3, 4, 5, 6};
    return first_step(n, a);
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)first(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
