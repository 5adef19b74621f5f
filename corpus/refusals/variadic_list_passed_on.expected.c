/* A variadic member passes its list on, and reads from it again after a call.
 *
 * refused: variable arguments
 * remains: report
 */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned walk(int n);

static unsigned consume(int n, va_list arguments)
{
    unsigned first = va_arg(arguments, int);
    unsigned below = walk(n);
    return first + below * 3 + (unsigned)va_arg(arguments, double);
}

static unsigned report(int n, ...)
{
    va_list arguments;
    va_start(arguments, n);
    unsigned total = consume(n, arguments);
    va_end(arguments);
    return total;
}

static unsigned walk(int n)
{
    return n == 0 ? 1 : report(n - 1, (char)(n % 100), 2.5f * (n % 9)) ^ n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
