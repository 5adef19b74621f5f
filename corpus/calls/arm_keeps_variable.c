/* One arm of a conditional is the variable that it is assigned to.
 */
#include <stdio.h>

static long tally;

int choose(int n)
{
    int kept = n * 2;
    if (n <= 0)
        return 1;
    kept = n % 2 ? (kept) : choose(n - 1);
    kept = n % 3 ? choose(n - 2) + kept : kept;
    return kept + 1;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)choose(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
