/* A recursive function takes a va_list, whose type is an array on some platforms. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static long weigh(int count, va_list arguments)
{
    if (count == 0)
        return 0;
    long head = va_arg(arguments, int);
    return head - 2 * weigh(count - 1, arguments);
}

static long weigh_all(int count, ...)
{
    va_list arguments;
    va_start(arguments, count);
    long total = weigh(count, arguments);
    va_end(arguments);
    return total;
}

int main(void)
{
    printf("%ld\n", weigh_all(8, 1, 2, 3, 4, 5, 6, 7, 8));
    return 0;
}
