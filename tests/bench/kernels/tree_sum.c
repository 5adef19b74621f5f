/* The sum of a balanced tree.
 *
 * small: 15
 * large: 1048575
 */
#include "../kernel.h"

long sum(const Tree *tree)
{
    if (tree == NULL)
        return 0;
    return tree->key + sum(tree->left) + sum(tree->right);
}

void *prepare(int size)
{
    return make_balanced_tree(size);
}

unsigned long run(void *input, int size)
{
    return sum(input) + size;
}
