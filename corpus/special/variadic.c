/* A variadic function reads its arguments, then calls itself with other ones.
 *
 * deep: 50000
 */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned fold(int n, int count, ...)
{
    va_list arguments;
    unsigned total = 0;
    va_start(arguments, count);
    for (int i = 0; i < count; i++)
        total = total * 3 + va_arg(arguments, unsigned);
    va_end(arguments);
    if (n == 0)
        return total;
    if (n % 2)
        return fold(n - 1, 1, total) ^ n;
    return fold(n - 1, 3, total, 2u, 3u) + total;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", fold(depth, 2, 4u, 5u));
    return 0;
}
