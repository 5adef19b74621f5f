/* The callee writes to its caller's local.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static void measure(int n, unsigned *result)
{
    unsigned below;
    if (n == 0) {
        *result = 1;
        return;
    }
    measure(n - 1, &below);
    *result = below * 3 + n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    unsigned result;
    measure(depth, &result);
    printf("%u\n", result);
    return 0;
}
