/* Case labels inside a loop, with calls between them.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned unroll(int n)
{
    if (n <= 0)
        return 1 - n;
    unsigned total = unroll(n - 1);
    int turns = 2;
    switch (n % 3) {
    case 0:
        do {
            total += unroll(-1);
        /* fall through */
        case 2:
            total *= unroll(-2);
        /* fall through */
        case 1:
            total ^= unroll(-turns);
        } while (--turns > 0);
    }
    return total;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", unroll(depth));
    return 0;
}
