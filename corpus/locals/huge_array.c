/* One frame is larger than the whole small stack.
 *
 * deep: 20
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned sift(int n)
{
    unsigned char page[300000];
    memset(page, n, sizeof page);
    if (n == 0)
        return 1;
    unsigned below = sift(n - 1);
    return below * 3 + page[below % sizeof page] + page[sizeof page - 1];
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 4;

    printf("%u\n", sift(depth));
    return 0;
}
