/* Strict C89: no mixed declarations, line comments, inline or long long.
 *
 * std: c89
 * flags: -pedantic-errors
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct tree {
    int key;
    struct tree *left, *right;
};

#include <unrecurse.h>

static unsigned long weigh(const struct tree *tree, int inline)
{
    enum { AFTER_LEFT, AFTER_RIGHT };
    struct weigh_frame {
        unsigned short resume;
        int inline;
        int restrict;
        const struct tree *tree;
        unsigned long left;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"weigh", "weigh at c89.c:21", "weigh at c89.c:22", 0};
    UR_STACK(stack, struct weigh_frame, 24, calls, ur_heap);
    unsigned long result = 0;
    unsigned long left;
    int restrict;

enter:
    restrict = inline + 1;
    if (tree == NULL) {
        result = 1;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->resume = AFTER_LEFT;
    frame->tree = tree;
    frame->inline = inline;
    frame->restrict = restrict;
    tree = tree->left;
    inline = restrict;
    goto enter;
after_left:
    tree = frame->tree;
    inline = frame->inline;
    restrict = frame->restrict;
    left = result;
    frame = UR_PUSH(stack);
    frame->resume = AFTER_RIGHT;
    frame->tree = tree;
    frame->left = left;
    frame->restrict = restrict;
    tree = tree->right;
    goto enter;
after_right:
    tree = frame->tree;
    left = frame->left;
    restrict = frame->restrict;
    result = left * 3 + result *restrict + tree->key;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_LEFT)
            goto after_left;
        goto after_right;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    struct tree *nodes = calloc(depth, sizeof *nodes);
    int i;
    for (i = 1; i < depth; i++) {
        nodes[i].key = i;
        nodes[i - 1].left = &nodes[i];
    }
    printf("%lu\n", weigh(nodes, 0));
    free(nodes);
    return 0;
}
