/* An array inside the result of a helper is passed down, and lives as long as the call.
 */
#include <stdio.h>

static long tally;

struct s {
    int a[2];
};

static struct s mk(int n)
{
    struct s r = {{n, n + 1}};
    return r;
}

static int passed_step(int n, const int *p)
{
    if (n <= 0)
        return p[1];
    return passed_step(n - 1, mk(n).a) + p[0];
}

int passed(int n)
{
    return passed_step(n, mk(9).a);
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)passed(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
