/* Evaluates a syntax tree through a switch on each node's kind.
 *
 * small: 15
 * large: 100000
 */
#include "../kernel.h"

enum { NUMBER, NEGATE, ADD, SUBTRACT, MULTIPLY };

unsigned long evaluate(const Tree *node)
{
    switch (node->key) {
    case NEGATE:
        return -evaluate(node->left ? node->left : node->right);
    case ADD:
        return evaluate(node->left) + evaluate(node->right);
    case SUBTRACT:
        return evaluate(node->left) - evaluate(node->right);
    case MULTIPLY:
        return evaluate(node->left) * evaluate(node->right);
    default:
        return 3;
    }
}

void *prepare(int size)
{
    Tree *nodes = make_random_tree(size);
    for (int i = 0; i < size; i++) {
        int children = (nodes[i].left != NULL) + (nodes[i].right != NULL);
        nodes[i].key = children == 2 ? ADD + i % 3 : children == 1 ? NEGATE : NUMBER;
    }
    return nodes;
}

unsigned long run(void *input, int size)
{
    return evaluate(input) + size;
}
