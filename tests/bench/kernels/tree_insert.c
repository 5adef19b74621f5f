/* Builds a search tree by insertion.
 *
 * small: 15
 * large: 100000
 */
#include "../kernel.h"

Tree *insert(Tree *tree, Tree *leaf)
{
    if (tree == NULL)
        return leaf;
    if (leaf->key < tree->key)
        tree->left = insert(tree->left, leaf);
    else
        tree->right = insert(tree->right, leaf);
    return tree;
}

void *prepare(int size)
{
    return make_random_tree(size);
}

unsigned long run(void *input, int size)
{
    Tree *nodes = input, *root = NULL;
    for (int i = 0; i < size; i++) {
        nodes[i].left = nodes[i].right = NULL;
        root = insert(root, &nodes[i]);
    }
    return (nodes->left ? nodes->left->key : 0) + (nodes->right ? nodes->right->key : 0);
}
