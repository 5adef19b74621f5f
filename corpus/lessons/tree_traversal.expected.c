/* In-order traversal: a node waits for its left subtree, prints, then goes right.
 *
 * shape: tree
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct tree {
    int key;
    struct tree *left, *right;
};

#include <unrecurse.h>

void print_in_order(const struct tree *tree)
{
    struct print_in_order_frame {
        const struct tree *tree;
    } *frame;
    static const char *const calls[] = {
        "print_in_order", "print_in_order at tree_traversal.c:18", 0
    };
    UR_STACK(stack, struct print_in_order_frame, 96, calls, ur_heap);
    const struct tree *next_tree;

enter:
    if (tree == NULL)
        goto leave;
descend:
    next_tree = tree->left;
    if (next_tree != NULL) {
        frame = UR_PUSH(stack);
        frame->tree = tree;
        tree = next_tree;
        goto descend;
    after_left:
        tree = frame->tree;
    }
    printf("%d\n", tree->key);
    tree = tree->right;
    goto enter;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_left;
    }
    UR_FREE(stack);
}

/* A balanced tree of seven keys, or with an argument one that leans left all the way. */
int main(int argc, char **argv)
{
    int count = argc > 1 ? atoi(argv[1]) : 7;
    struct tree *nodes = calloc(count + 1, sizeof *nodes);

    for (int key = 1; key <= count; key++) {
        int reach = (key & -key) / 2;
        nodes[key].key = key;
        if (argc > 1 && key > 1) {
            nodes[key].left = &nodes[key - 1];
        } else if (reach > 0) {
            nodes[key].left = &nodes[key - reach];
            nodes[key].right = &nodes[key + reach];
        }
    }
    print_in_order(&nodes[argc > 1 ? count : 4]);
    free(nodes);
    return 0;
}
