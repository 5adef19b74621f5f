/* A body includes a table of its own labels, as interpreters do.
 *
 * deep: 50000
 * textbook: no
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned run(unsigned n)
{
    unsigned total = n * 3;
    int step = n == 0 ? 2 : 0;
#include "steps.h"

    NEXT();
add:
    total += n;
    NEXT();
descend:
    total ^= run(n - 1);
    NEXT();
finish:
    return total;
}

int main(int argc, char **argv)
{
    printf("%u\n", run(argc > 1 ? (unsigned)atoi(argv[1]) : 10));
    return 0;
}
