/* Swaps every node's children.
 *
 * small: 15
 * large: 1048575
 */
#include "../kernel.h"

Tree *mirror(Tree *tree)
{
    if (tree == NULL)
        return NULL;
    Tree *left = mirror(tree->left);
    tree->left = mirror(tree->right);
    tree->right = left;
    return tree;
}

void *prepare(int size)
{
    return make_balanced_tree(size);
}

unsigned long run(void *input, int size)
{
    return mirror(input)->left->left->key + size;
}
