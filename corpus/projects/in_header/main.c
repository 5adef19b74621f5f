/* A recursive function in a header that two files include is rewritten once.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include "digest.h"

unsigned twice_digested(int n);

static unsigned own(int n)
{
    return n == 0 ? 2 : own(n - 1) * 5 ^ n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u %u %u\n", digest(depth), twice_digested(depth), own(depth));
    return 0;
}
