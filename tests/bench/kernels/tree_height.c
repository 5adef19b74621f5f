/* The height of a random tree.
 *
 * small: 15
 * large: 200000
 */
#include "../kernel.h"

int height(const Tree *tree)
{
    if (tree == NULL)
        return 0;
    int left = height(tree->left);
    int right = height(tree->right);
    return 1 + (left > right ? left : right);
}

void *prepare(int size)
{
    return make_random_tree(size);
}

unsigned long run(void *input, int size)
{
    return height(input) + size;
}
