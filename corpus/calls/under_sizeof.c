/* A call under sizeof is no call: one function recurses, the other only seems to.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static short width(int n)
{
    return n + sizeof width(n);
}

static unsigned measure(int n)
{
    if (n == 0)
        return sizeof(measure(n));
    char buffer[sizeof measure(0) + 1];
    return measure(n - 1) * 3 + sizeof buffer + sizeof(measure(n + 1) + 1L);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d %u\n", width(1), measure(depth));
    return 0;
}
