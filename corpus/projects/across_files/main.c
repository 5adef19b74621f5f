/* A cycle through two files, each with a static of the same name.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include "language.h"

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", statement(depth));
    printf("%g\n", expression(depth, 2));
    return 0;
}
