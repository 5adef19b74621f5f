/* Calls that look like tail calls, but whose results are narrowed on the way.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static long narrow(int n)
{
    if (n == 0)
        return 0x12345;
    return (short)narrow(n - 1);
}

static double through_float(int n)
{
    if (n == 0)
        return 0.1;
    float rounded = through_float(n - 1);
    return rounded;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%ld %.17g\n", narrow(depth), through_float(depth));
    return 0;
}
