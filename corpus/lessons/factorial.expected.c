/* Factorial: each call waits for the next one, then multiplies.
 *
 * shape: linear
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

unsigned long factorial(unsigned n)
{
    unsigned long product = 1;

    for (;;) {
        if (n <= 1)
            return product;
        product *= n;
        n = n - 1;
    }
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 5;

    printf("%lu\n", factorial(depth));
    return 0;
}
