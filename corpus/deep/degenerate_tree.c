/* The height of a tree that is almost a list.
 *
 * shape: tree
 * deep: 50000
 * deep: 2000000
 */
#include <stdio.h>
#include <stdlib.h>

struct tree {
    int key;
    struct tree *left, *right;
};

static int height(const struct tree *tree)
{
    if (tree == NULL)
        return 0;
    int left = height(tree->left);
    int right = height(tree->right);
    return 1 + (left > right ? left : right);
}

/* A spine that bends now and then, with a leaf at every other level. */
static struct tree *make_tree(int depth)
{
    struct tree *nodes = calloc(2 * (size_t)depth + 2, sizeof *nodes);
    for (int i = 0; i < depth; i++) {
        struct tree *spine = &nodes[2 * i], *leaf = i % 2 ? spine + 1 : NULL;
        spine[1].key = -i;
        spine[2].key = i % 100 + 1;
        spine->left = i % 3 ? spine + 2 : leaf;
        spine->right = i % 3 ? leaf : spine + 2;
    }
    return nodes;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    struct tree *tree = make_tree(depth);
    printf("%d\n", height(tree));
    free(tree);
    return 0;
}
