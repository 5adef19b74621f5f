/* The part of C23 that both compilers know: attributes, free labels, digit separators.
 *
 * std: c2x
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

[[nodiscard]] static unsigned walk(int n, [[maybe_unused]] int spare)
{
    [[maybe_unused]] unsigned mask = 0b1010'1010;
    if (n <= 0)
        goto done;
    switch (n % 2) {
    case 0:
        unsigned extra = walk(0, n);
        mask += extra;
        [[fallthrough]];
    default:
        mask ^= walk(n - 1, 0) * 1'001;
    }
done:
    unsigned copy = mask;
    return copy;
}

int main(int argc, char **argv)
{
    printf("%u\n", walk(argc > 1 ? atoi(argv[1]) : 10, 0));
    return 0;
}
