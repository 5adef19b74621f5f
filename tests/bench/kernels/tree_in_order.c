/* Hashes a tree's keys in order.
 *
 * small: 15
 * large: 200000
 */
#include "../kernel.h"

void visit(const Tree *tree, unsigned long *hash)
{
    if (tree == NULL)
        return;
    visit(tree->left, hash);
    *hash = *hash * 31 + tree->key;
    visit(tree->right, hash);
}

void *prepare(int size)
{
    return make_random_tree(size);
}

unsigned long run(void *input, int size)
{
    unsigned long hash = size;
    visit(input, &hash);
    return hash;
}
