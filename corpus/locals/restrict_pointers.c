/* Restrict parameters move on at each level.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static void reverse_into(int *restrict to, const int *restrict from, int count)
{
    if (count == 0)
        return;
    reverse_into(to, from + 1, count - 1);
    to[count - 1] = *from;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    int *from = calloc(depth, sizeof *from), *to = calloc(depth, sizeof *to);
    for (int i = 0; i < depth; i++)
        from[i] = i;
    reverse_into(to, from, depth);
    printf("%d %d\n", to[0], to[depth / 2]);
    free(from);
    free(to);
    return 0;
}
