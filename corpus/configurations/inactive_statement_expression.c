/* Only other flags compile statement expressions that hold calls.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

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
    tally += max(largest(n - 2), 3) + max(2, largest(n - 3));
    tally += ({
                 double t = largest(n - 1);
                 t /= 4;
                 t;
             }) > 0.3;
#endif
    return largest(n - 1) * 2 - n;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)largest(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
