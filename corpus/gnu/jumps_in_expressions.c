/* Statement expressions that hold no call, but loops that return, and labels of their own.
 *
 * std: gnu11
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define FIRST_FACTOR(n)                        \
    ({                                         \
        __label__ found;                       \
        int factor;                            \
        for (factor = 2; factor < 9; factor++) \
            if ((n) % factor == 0)             \
                goto found;                    \
    found:                                     \
        factor;                                \
    })

static unsigned walk(int n)
{
    if (n == 0)
        return 1;
    unsigned total = walk(n - 1) + FIRST_FACTOR(n);
    for (int round = 0; round < 2; round++) {
        total += ({
            unsigned sum = 0;
            for (int i = 0; i < 3; i++) {
                switch ((total + i) % 11) {
                case 0:
                    return total / 2;
                case 1:
                    goto out;
                default:
                    sum += i + n;
                }
            }
            sum;
        });
    }
    total += FIRST_FACTOR(total);
out:
    return total * 3 + 1;
}

int main(int argc, char **argv)
{
    printf("%u\n", walk(argc > 1 ? atoi(argv[1]) : 100));
    return 0;
}
