/* Arguments and results keep their implicit conversions.
 *
 * deep: 100000
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static signed char squeeze(int n, unsigned char byte, bool flag, float ratio)
{
    if (n == 0)
        return byte % 100 + flag + ratio;
    long wide = squeeze(n - 1, byte + 200, n & 6, 0.1 * (n % 50));
    if (ratio == 0.1 * (1 + n % 2))
        return 0;
    return (wide * 3 + byte + flag) % 128 + 256;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d\n", squeeze(depth, 1, 0, 0));
    return 0;
}
