/* The cycle closes through a table, one entry of which is no member.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned evaluate(int n);

static unsigned literal(int n)
{
    return n + 7;
}

static unsigned negate(int n)
{
    return -evaluate(n - 1) ^ n;
}

static unsigned triple(int n)
{
    return evaluate(n - 1) * 3 + n;
}

static unsigned (*const handlers[])(int) = {literal, negate, triple};

static unsigned evaluate(int n)
{
    return handlers[n == 0 ? 0 : 1 + n % 2](n) + 1;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", evaluate(depth));
    return 0;
}
