/* A walker calls back a visitor, which walks on; another visitor does not.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct tree {
    int key;
    struct tree *left, *right;
};

static unsigned trace;

/* Folds an event into the trace, so that any change of order shows. */
static unsigned note(unsigned event)
{
    trace = trace * 31 + event;
    return event;
}

typedef void visitor(const struct tree *tree);

static void each_child(const struct tree *tree, visitor *visit)
{
    if (tree->left != NULL)
        visit(tree->left);
    if (tree->right != NULL)
        visit(tree->right);
}

static void note_key(const struct tree *tree)
{
    note(tree->key);
}

static void descend(const struct tree *tree)
{
    each_child(tree, descend);
    each_child(tree, note_key);
}

/* A spine that bends now and then, with a leaf at every other level. */
static struct tree *make_tree(int depth)
{
    struct tree *nodes = calloc(2 * (size_t)depth + 2, sizeof *nodes);
    for (int i = 0; i < depth; i++) {
        struct tree *spine = &nodes[2 * i], *leaf = i % 2 ? spine + 1 : NULL;
        spine[1].key = -i;
        spine[2].key = i % 100 + 1;
        spine->left = i % 3 ? spine + 2 : leaf;
        spine->right = i % 3 ? leaf : spine + 2;
    }
    return nodes;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    struct tree *tree = make_tree(depth);
    descend(tree);
    printf("%u\n", trace);
    free(tree);
    return 0;
}
