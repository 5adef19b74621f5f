/* A macro names the type of results and locals.
 *
 * also: -DOTHER
 * order: compiler
 */
#include <stdio.h>

static long tally;

#ifdef OTHER
#define paused_num double
#else
#define paused_num int
#endif
static paused_num paused_b(int n, paused_num w);

static int paused_a(int n)
{
    int v[n + 1];
    v[0] = n;
    if (n <= 0)
        return 1;
    tally += paused_a(n - 1) % 3;
    return (int)(paused_b(n - 1, (paused_num)n / 2) * 4) + v[0];
}

static paused_num paused_b(int n, paused_num w)
{
    if (n > 1)
        tally += (long)(4 * paused_b(n - 1, 1));
    return (paused_num)paused_a(n) / 2 + w;
}

int paused(int n)
{
    return paused_a(n);
}

#ifdef OTHER
#define merged_num double
#else
#define merged_num int
#endif
static merged_num merged_b(int n, merged_num w);

static int merged_a(int n)
{
    if (n <= 0)
        return 1;
    tally += merged_a(n - 1) % 3;
    return (int)(merged_b(n - 1, (merged_num)n / 2) * 4);
}

static merged_num merged_b(int n, merged_num w)
{
    merged_num h = n & 1 ? merged_b(n - 1, w) : (merged_num)1 / 4;
    tally += (long)(4 * ((merged_num)(tally % 100) / 8 - merged_a(n)));
    return (merged_num)merged_a(n) / 2 + w + h;
}

int merged(int n)
{
    return merged_a(n);
}

int main(void)
{
    for (int i = 0; i < 5; i++) {
        printf(" %g", (double)paused(i));
        printf(" %g", (double)merged(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
