/* Three separate cycles in one file; the outer ones call the inner at every level.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned digits(unsigned n)
{
    return n < 10 ? n : digits(n / 10) * 3 ^ n % 10;
}

static unsigned odd(int n);

static unsigned even(int n)
{
    return n == 0 ? 0 : odd(n - 1) * 5 + digits(n);
}

static unsigned odd(int n)
{
    return n == 0 ? 1 : even(n - 1) * 7 + n;
}

static unsigned outer(int n)
{
    return n == 0 ? 2 : outer(n - 1) * 3 + even(n % 7);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 30;

    printf("%u %u\n", outer(depth), even(depth));
    return 0;
}
