/* In-order traversal: a node waits for its left subtree, prints, then goes right.
 *
 * shape: tree
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct tree {
    int key;
    struct tree *left, *right;
};

void print_in_order(const struct tree *tree)
{
    if (tree == NULL)
        return;
    print_in_order(tree->left);
    printf("%d\n", tree->key);
    print_in_order(tree->right);
}

/* A balanced tree of seven keys, or with an argument one that leans left all the way. */
int main(int argc, char **argv)
{
    int count = argc > 1 ? atoi(argv[1]) : 7;
    struct tree *nodes = calloc(count + 1, sizeof *nodes);

    for (int key = 1; key <= count; key++) {
        int reach = (key & -key) / 2;
        nodes[key].key = key;
        if (argc > 1 && key > 1) {
            nodes[key].left = &nodes[key - 1];
        } else if (reach > 0) {
            nodes[key].left = &nodes[key - reach];
            nodes[key].right = &nodes[key + reach];
        }
    }
    print_in_order(&nodes[argc > 1 ? count : 4]);
    free(nodes);
    return 0;
}
