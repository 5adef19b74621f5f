/* An array in a loop is released at each turn, however the turn ends.
 *
 * deep: 10000
 * memory: 64
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned churn(int n, const char *above)
{
    unsigned total = *above;
    if (n <= 0)
        return total;
    for (int i = 0; i < (n == 1 ? 40000 : 1); i++) {
        char block[n == 1 ? 4000 + i % 7 : 9];
        memset(block, i % 100, sizeof block);
        if (i % 3 == 1)
            continue;
        total += churn(i == 0 ? n - 1 : 0, block);
        total += block[sizeof block - 1];
    }
    return total;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 5;

    printf("%u\n", churn(depth, "a"));
    return 0;
}
