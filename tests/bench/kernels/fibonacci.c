/* Fibonacci numbers by their definition.
 *
 * small: 8
 * large: 35
 */
#include "../kernel.h"

long fib(int n)
{
    if (n < 2)
        return n;
    return fib(n - 1) + fib(n - 2);
}

void *prepare(int size)
{
    (void)size;
    return NULL;
}

unsigned long run(void *input, int size)
{
    (void)input;
    return fib(size);
}
