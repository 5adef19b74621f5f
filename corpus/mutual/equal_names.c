/* Members share the names of parameters, locals, statics and labels; one's local is the
 * other's global.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned bias = 100;
static double right(long n);

static unsigned left(int n)
{
    static unsigned calls;
    unsigned value = ++calls, bias = 7;
    if (n == 0)
        goto done;
    value += (unsigned)right(n - 1);
done:
    return (value + bias) % 1000;
}

static double right(long n)
{
    static double calls = 0.5;
    double value = calls++;
    if (n == 0)
        goto done;
    value += left(n - 1);
done:
    return value + bias;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", left(depth));
    return 0;
}
