/* Ackermann's function: the result of one call is an argument of the next.
 *
 * shape: nested
 * deep: 1 50000
 * deep: 3 10
 */
#include <stdio.h>
#include <stdlib.h>

long ackermann(long m, long n)
{
    if (m == 0)
        return n + 1;
    if (n == 0)
        return ackermann(m - 1, 1);
    return ackermann(m - 1, ackermann(m, n - 1));
}

int main(int argc, char **argv)
{
    long m = argc > 2 ? atol(argv[1]) : 2;
    long n = argc > 2 ? atol(argv[2]) : 2;

    printf("%ld\n", ackermann(m, n));
    return 0;
}
