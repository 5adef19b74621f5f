/* Two types are the same only under the flags of the rewrite.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

#ifdef OTHER
typedef double merged_num;
#else
typedef int merged_num;
#endif
static merged_num merged_b(int n);

static int merged_a(int n)
{
    if (n <= 0)
        return 1;
    return (int)(merged_b(n - 1) * 4);
}

static merged_num merged_b(int n)
{
    return (merged_num)merged_a(n) / 2 + (merged_num)merged_a(n - 1) / 4 + 1;
}

int merged(int n)
{
    return merged_a(n);
}

#ifdef OTHER
typedef double shared_num;
#else
typedef int shared_num;
#endif
int shared(int n)
{
    if (n <= 0)
        return 1;
    {
        int k = n;
        tally += shared(n - 1);
        tally += k;
    }
    {
        shared_num k = (shared_num)n / 2;
        tally += shared(n - 2);
        tally += (long)(k * 2);
    }
    return 1;
}

#ifdef OTHER
typedef double passed_num;
#else
typedef int passed_num;
#endif
static passed_num passed_b(int n);

static int passed_a(int n)
{
    if (n <= 0)
        return 1;
    return passed_b(n - 1);
}

static passed_num passed_b(int n)
{
    if (n & 1)
        return passed_a(n);
    return (passed_num)passed_a(n) * 5 / 2;
}

double passed(int n)
{
    return (double)passed_b(n);
}

#ifdef OTHER
typedef double paused_num;
#else
typedef int paused_num;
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
typedef double copied_num;
#else
typedef int copied_num;
#endif
copied_num copied_w = 3;

int copied(int n)
{
    __typeof__(copied_w / 2) h = copied_w / 2;
    if (n <= 0)
        return 1;
    tally += copied(n - 1);
    return (int)(h * 2);
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)merged(i));
        printf(" %g", (double)shared(i));
        printf(" %g", (double)passed(i));
        printf(" %g", (double)paused(i));
        printf(" %g", (double)copied(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
