/* Builds a treap, rotating on the way back up.
 *
 * small: 15
 * large: 100000
 */
#include "../kernel.h"

typedef struct Treap {
    unsigned key, priority;
    struct Treap *left, *right;
} Treap;

Treap *insert(Treap *root, Treap *leaf)
{
    if (root == NULL)
        return leaf;
    if (leaf->key < root->key) {
        Treap *top = root->left = insert(root->left, leaf);
        if (top->priority <= root->priority)
            return root;
        root->left = top->right;
        top->right = root;
        return top;
    }
    Treap *top = root->right = insert(root->right, leaf);
    if (top->priority <= root->priority)
        return root;
    root->right = top->left;
    top->left = root;
    return top;
}

void *prepare(int size)
{
    return allocate(size, sizeof(Treap));
}

unsigned long run(void *input, int size)
{
    Treap *nodes = input, *root = NULL;
    for (int i = 0; i < size; i++) {
        nodes[i] = (Treap){scramble(2 * i), scramble(2 * i + 1), NULL, NULL};
        root = insert(root, &nodes[i]);
    }
    return root ? root->key : 0;
}
