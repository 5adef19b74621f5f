/* Values kept across a call, whose types other flags define differently.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

#ifdef OTHER
typedef double chosen_num;
#else
typedef int chosen_num;
#endif
chosen_num chosen(int n)
{
    if (n <= 0)
        return 1;
    chosen_num h = (chosen_num)n / 10;
    return (n & 1 ? chosen(n - 1) * 3 : h) / 2 + chosen(n - 2);
}

#ifdef OTHER
typedef long long widened_num;
#else
typedef int widened_num;
#endif
widened_num widened_s = 1;

int widened(int n)
{
    if (n <= 0) {
        widened_s = (widened_num)(sizeof(widened_num) > 4 ? 1LL << 40 : 3);
        return 1;
    }
    widened_num r = (widened_s + 1) / widened(n - 1);
    tally += r;
    return 1;
}

struct s {
#ifdef OTHER
    double w;
#else
    int w;
#endif
} s;

int by_field(int n)
{
    if (n <= 0) {
        s.w = 7;
        s.w /= 2;
        return 1;
    }
    tally += (long)(10 * (s.w / by_field(n - 1)));
    return 1;
}

#ifdef OTHER
typedef double summed_num;
#else
typedef int summed_num;
#endif
static summed_num summed_w(int n)
{
    return (summed_num)n / -4;
}

int summed(int n)
{
    if (n <= 0)
        return 9;
    return (int)0 + summed_w(n) + summed(n - 1);
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)chosen(i));
        printf(" %g", (double)widened(i));
        printf(" %g", (double)by_field(i));
        printf(" %g", (double)summed(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
