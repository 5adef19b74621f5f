/* Insertion into a search tree: the result is stored, and the return is shared.
 *
 * stack: none
 */
#include <stdio.h>
#include <stdlib.h>

struct tree {
    int key;
    struct tree *left, *right;
};

static struct tree *insert(struct tree *tree, struct tree *leaf)
{
    struct tree *first = tree;
    struct tree **link = &first; /* where the next result goes */

    for (;;) {
        if (tree == NULL) {
            *link = leaf;
            return first;
        }
        if (leaf->key < tree->key) {
            link = &tree->left;
            tree = tree->left;
            continue;
        } else if (leaf->key > tree->key) {
            link = &tree->right;
            tree = tree->right;
            continue;
        }
        *link = tree;
        return first;
    }
}

int main(void)
{
    static struct tree nodes[40];
    struct tree *root = NULL;

    for (int i = 0; i < 40; i++) {
        nodes[i].key = (i * 17 + 11) % 31;
        root = insert(root, &nodes[i]);
    }
    for (int i = 0; i < 40; i++)
        printf("%d %d\n", nodes[i].left ? nodes[i].left->key : -1,
               nodes[i].right ? nodes[i].right->key : -1);
    return 0;
}
