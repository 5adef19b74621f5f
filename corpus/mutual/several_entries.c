/* Two public members are entered from outside; the static one never is.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

unsigned first(int n);
unsigned third(int n, unsigned bias);

static unsigned second(int n)
{
    return n == 0 ? 2 : third(n - 1, n) * 5 + n;
}

unsigned first(int n)
{
    return n == 0 ? 1 : second(n - 1) * 3 + n;
}

unsigned third(int n, unsigned bias)
{
    return n == 0 ? bias : (n % 2 ? first(n - 1) : third(n - 1, bias + 1)) ^ bias;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u %u\n", first(depth), third(depth, 4));
    return 0;
}
