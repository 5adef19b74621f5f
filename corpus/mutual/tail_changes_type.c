/* Calls in return statements whose value is converted from member to member.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static double real(int n);

static unsigned char byte(int n)
{
    return n == 0 ? 0 : (int)real(n - 1);
}

static int whole(int n)
{
    return n % 2 ? byte(n) : real(n - 1);
}

static double real(int n)
{
    if (n <= 1)
        return 300.75;
    return whole(n);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 9;

    printf("%g %g\n", real(depth), real(2));
    return 0;
}
