/* With OpenMP the call runs in another thread.
 *
 * flags: -Wno-unknown-pragmas
 * refused: another thread
 * remains: walk
 */
#include <stdio.h>

static long tally;

int walk(int n)
{
    int a = 0, b = 0;
    if (n <= 0)
        return 1;
#pragma omp task shared(a)
    a = walk(n - 1);
#pragma omp taskwait
    return a + b;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)walk(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
