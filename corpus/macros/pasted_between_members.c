/* A macro whose name is pasted together changes between the members.
 */
#include <stdio.h>

static long tally;

#define K_1 1
#define USE(x) K_##x
static int b(int n);

static int a(int n)
{
    return n <= 0 ? USE(1) : b(n - 1) + USE(1);
}

#undef K_1
#define K_1 5

static int b(int n)
{
    return a(n) + USE(1);
}

int start(int n)
{
    return a(n);
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)start(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
