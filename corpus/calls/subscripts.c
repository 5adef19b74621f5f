/* Calls as subscripts, and as the pointers that are subscripted.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static const int table[] = {3, 0, 4, 1, 2};

static int follow(int n)
{
    return n == 0 ? 0 : table[follow(n - 1)];
}

static const int *slot(int n)
{
    return n == 0 ? table : &table[slot(n - 1)[0]];
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 11;

    printf("%d %d\n", follow(depth), *slot(depth));
    return 0;
}
