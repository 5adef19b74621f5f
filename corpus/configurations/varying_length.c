/* Arrays and literals whose length depends on the flags.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

#ifdef OTHER
#define N 8
#else
#define N 2
#endif
#define DECL(x) int x[N]

int listed(int n)
{
    int a[] = {
        1,
        n,
#ifdef OTHER
        3,
        4,
#endif
    };
    if (n <= 0)
        return 1;
    tally += listed(n - 1);
    return a[1] + (int)sizeof a;
}

#ifdef OTHER
#define NAME "a much longer name"
#else
#define NAME "ab"
#endif
int named(int n)
{
    char a[] = NAME;
    if (n <= 0)
        return 1;
    a[0] = (char)n;
    tally += named(n - 1);
    return a[0] + (int)sizeof a;
}

#ifdef OTHER
#define N 8
#else
#define N 2
#endif
static int passed_step(int n, const int *p)
{
    if (n <= 0)
        return p[N - 1];
    return passed_step(n - 1, (int[N]){[N - 1] = n}) + p[N - 1];
}

int passed(int n)
{
    return passed_step(n, (int[N]){0});
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)listed(i));
        printf(" %g", (double)named(i));
        printf(" %g", (double)passed(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
