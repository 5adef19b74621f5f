/* Only other flags compile a continue, an else-if or a statement expression.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

#ifdef OTHER
#define STOP(c)                                                                                    \
    if (c)                                                                                         \
    break
#define SKIP(c)                                                                                    \
    if (c)                                                                                         \
    continue
#else
#define STOP(c)
#define SKIP(c)
#endif
int skipping(int n)
{
    int s = 0, i = 0;
    if (n <= 0)
        return 1;
    do {
        i++;
        SKIP(i == 1);
        STOP(i == 3);
        s += i;
    } while (i < 3 + skipping(n - 2) % 2);
    return s;
}

int chained(int n)
{
    if (n <= 0)
        return 1;
    if (n == 1) {
        tally++;
#ifdef OTHER
    } else if (n == 2) {
        tally += chained(n - 2);
#endif
    } else {
        tally += chained(n - 1);
    }
    return n;
}

#define max(a, b)                                                                                  \
    ({                                                                                             \
        int a_ = (a), b_ = (b);                                                                    \
        a_ > b_ ? a_ : b_;                                                                         \
    })

int largest(int n)
{
    if (n <= 0)
        return 1;
#ifdef OTHER
    int k = max(largest(n - 2), 3);
    tally += k;
    if (n == 4)
        return max(largest(n - 1), 2);
#endif
    return largest(n - 1) * 2 - n;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)skipping(i));
        printf(" %g", (double)chained(i));
        printf(" %g", (double)largest(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
