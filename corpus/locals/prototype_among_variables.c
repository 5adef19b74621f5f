/* A function is declared together with variables, as old code does.
 */
#include <stdio.h>

static long tally;

int distance(int n)
{
    int k = n, abs(int), r;
    long t = 0, labs(long);
    if (n <= 0)
        return 1;
    r = distance(n - 1);
    t = distance(n - 2);
    return abs(r - 9) + k + (int)labs(t);
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)distance(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
