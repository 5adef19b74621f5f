/* Blocks from alloca outlive their loop and last until the function returns.
 *
 * deep: 50000
 */
#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

static unsigned gather(int n, const struct node *above)
{
    struct node *list = NULL;
    if (n == 0)
        return above->value;
    for (int i = 0; i <= n % 3; i++) {
        struct node *node = alloca(sizeof *node);
        *node = (struct node){n + i, list};
        list = node;
    }
    if (n % 4 == 0)
        return gather(n - 1, list);
    unsigned total = gather(n - 1, list) + above->value;
    for (; list != NULL; list = list->next)
        total = total * 3 + list->value;
    return total;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", gather(depth, &(struct node){1, NULL}));
    return 0;
}
