/* Looks up keys in a search tree.
 *
 * small: 15
 * large: 100000
 */
#include "../kernel.h"

const Tree *find(const Tree *tree, long key)
{
    if (tree == NULL || tree->key == key)
        return tree;
    return key < tree->key ? find(tree->left, key) : find(tree->right, key);
}

void *prepare(int size)
{
    return make_random_tree(size);
}

unsigned long run(void *input, int size)
{
    unsigned long found = 0;
    for (int key = 0; key < size; key++)
        found += find(input, key * 7L % (size + 3)) != NULL;
    return found;
}
