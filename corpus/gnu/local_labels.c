/* A statement expression with a label of its own holds the call.
 */
#include <stdio.h>

static long tally;

#define TRY(x)                                                                                     \
    ({                                                                                             \
        __label__ out;                                                                             \
        int r_ = 0;                                                                                \
        if ((x) > 2)                                                                               \
            goto out;                                                                              \
        r_ = 1;                                                                                    \
    out:                                                                                           \
        r_;                                                                                        \
    })

int attempt(int n)
{
    if (n <= 0)
        return 1;
    return TRY(attempt(n - 1)) + TRY(attempt(n - 2)) + n;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)attempt(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
