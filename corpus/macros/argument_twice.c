/* A macro evaluates the call in its argument twice, and so must the rewrite. */
#include <stdio.h>
#include <stdlib.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))

static int calls;

static int best(int n)
{
    calls++;
    if (n <= 0)
        return n + 2;
    return 1 + MAX(best(n - 1), best(n - 3));
}

int main(void)
{
    printf("%d\n", best(8));
    printf("%d calls\n", calls);
    return 0;
}
