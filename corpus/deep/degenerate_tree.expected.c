/* The height of a tree that is almost a list.
 *
 * shape: tree
 * deep: 50000
 * deep: 2000000
 */
#include <stdio.h>
#include <stdlib.h>

struct tree {
    int key;
    struct tree *left, *right;
};

#include <unrecurse.h>

static int height(const struct tree *tree)
{
    struct height_frame {
        int depth;
        const struct tree *later_tree;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"height", "height at degenerate_tree.c:19", 0};
    UR_STACK(stack, struct height_frame, 48, calls, ur_heap);
    int greatest = 0;
    int depth = 0;
    const struct tree *later_tree;
    const struct tree *next_tree;

enter:
    if (tree == NULL) {
        if (depth > greatest)
            greatest = depth;
        goto leave;
    }
descend:
    depth += 1;
    later_tree = tree->right;
    next_tree = tree->left;
    if (next_tree == NULL) {
        if (depth > greatest)
            greatest = depth;
    } else if (later_tree == NULL) {
        if (depth > greatest)
            greatest = depth;
        tree = next_tree;
        goto descend;
    } else {
        frame = UR_PUSH(stack);
        frame->later_tree = later_tree;
        frame->depth = depth;
        tree = next_tree;
        goto descend;
    after_left:
        later_tree = frame->later_tree;
        depth = frame->depth;
    }
    tree = later_tree;
    goto enter;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_left;
    }
    UR_FREE(stack);
    return greatest;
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
    printf("%d\n", height(tree));
    free(tree);
    return 0;
}
