/* Bit-fields take results, and are promoted as operands beside a call.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

struct flags {
    unsigned low : 3;
    signed delta : 5;
    unsigned : 0;
    _Bool seen : 1;
};

static int pack(int n, struct flags flags)
{
    if (n <= 0)
        return flags.low + 9;
    flags.low++;
    flags.delta = n % 16 - 8;
    flags.low = pack(n - 1, flags);
    flags.seen = pack(0, flags);
    int assigned = (flags.low += pack(0, flags) & 0);
    return (flags.low - pack(0, flags) < 0) + flags.delta + flags.seen + assigned + 20;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d\n", pack(depth, (struct flags){0}));
    return 0;
}
