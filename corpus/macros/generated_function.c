/* One macro defines a recursive function for each type.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define DEFINE_FOLD(name, type)               \
    static type fold_##name(int n)            \
    {                                         \
        if (n == 0)                           \
            return 1;                         \
        return fold_##name(n - 1) / 2 + n;    \
    }

DEFINE_FOLD(whole, long)
DEFINE_FOLD(real, double)

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%ld %f\n", fold_whole(depth), fold_real(depth));
    return 0;
}
