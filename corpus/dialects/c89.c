/* Strict C89: no mixed declarations, line comments, inline or long long.
 *
 * std: c89
 * flags: -pedantic-errors
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct tree {
    int key;
    struct tree *left, *right;
};

static unsigned long weigh(const struct tree *tree, int inline)
{
    unsigned long left;
    int restrict = inline + 1;
    if (tree == NULL)
        return 1;
    left = weigh(tree->left, restrict);
    return left * 3 + weigh(tree->right, inline) *restrict + tree->key;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    struct tree *nodes = calloc(depth, sizeof *nodes);
    int i;
    for (i = 1; i < depth; i++) {
        nodes[i].key = i;
        nodes[i - 1].left = &nodes[i];
    }
    printf("%lu\n", weigh(nodes, 0));
    free(nodes);
    return 0;
}
