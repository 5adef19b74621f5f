/* A static local is shared by every level, and is never saved or reset.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned count(int n)
{
    static unsigned calls = 5;
    static const char digits[] = "0123456789";
    calls++;
    if (n == 0)
        return 0;
    unsigned below = count(n - 1);
    return below * 3 + calls++ + digits[n % 10];
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", count(depth));
    printf("%u\n", count(2));
    return 0;
}
