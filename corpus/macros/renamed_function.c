/* Macros give functions their real names, as libraries do for a prefix.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define walk library_walk
#define PRIVATE(name) library_##name
#define API static

API unsigned PRIVATE(step)(int n);

API unsigned walk(int n)
{
    return n == 0 ? 1 : PRIVATE(step)(n - 1) * 3 + walk(0);
}

API unsigned PRIVATE(step)(int n)
{
    return walk(n) ^ n;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", library_walk(depth));
    return 0;
}
