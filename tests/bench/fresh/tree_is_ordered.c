/* Whether a tree is a search tree.
 *
 * small: 15
 * large: 500000
 */
#include "../kernel.h"

bool is_ordered(const Tree *tree, long low, long high)
{
    if (tree == NULL)
        return true;
    if (tree->key < low || tree->key > high)
        return false;
    return is_ordered(tree->left, low, tree->key - 1) &&
           is_ordered(tree->right, tree->key + 1, high);
}

void *prepare(int size)
{
    return make_balanced_tree(size);
}

unsigned long run(void *input, int size)
{
    return is_ordered(input, 0, size) + size;
}
