/* C23's auto, constexpr, nullptr, typeof, _BitInt, empty braces and unnamed parameters.
 *
 * std: c23
 * compilers: clang
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(int n, const unsigned *above, int)
{
    constexpr unsigned factor = 3;
    auto own = n * 2u;
    typeof_unqual(*above) copy = above == nullptr ? 0 : *above;
    unsigned _BitInt(12) narrow = n;
    unsigned zeros[factor] = {};
    bool is_last = n == 0;
    static_assert(factor == 3);
    if (is_last)
        return copy;
    zeros[n % factor] = 1;
    auto below = walk(n - 1, &own, 0);
    return below * factor + copy + narrow + zeros[0];
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth, nullptr, 0));
    return 0;
}
