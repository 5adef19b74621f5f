/* Copies a tree with malloc, and frees the copy.
 *
 * small: 15
 * large: 262143
 */
#include "../kernel.h"

Tree *copy(const Tree *tree)
{
    if (tree == NULL)
        return NULL;
    Tree *twin = malloc(sizeof *twin);
    twin->key = tree->key;
    twin->left = copy(tree->left);
    twin->right = copy(tree->right);
    return twin;
}

void destroy(Tree *tree)
{
    if (tree == NULL)
        return;
    destroy(tree->left);
    destroy(tree->right);
    free(tree);
}

void *prepare(int size)
{
    return make_balanced_tree(size);
}

unsigned long run(void *input, int size)
{
    Tree *twin = copy(input);
    long key = twin->right->left->key;
    destroy(twin);
    return key + size;
}
