/* A variable-length array keeps its contents and its size across the call.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned spread(int n)
{
    int count = n % 5 + 1;
    unsigned cells[count];
    for (int i = 0; i < count; i++)
        cells[i] = n + i;
    count = 0;
    if (n == 0)
        return 1;
    unsigned total = spread(n - 1);
    for (size_t i = 0; i < sizeof cells / sizeof *cells; i++)
        total = total * 3 + cells[i];
    return total + count;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", spread(depth));
    return 0;
}
