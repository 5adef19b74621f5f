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

static void descend(const struct tree *tree);

enum each_child_entry { AT_EACH_CHILD, AT_DESCEND };
static void each_child_cycle(enum each_child_entry entry, const struct tree *tree, visitor *visit);

static void each_child(const struct tree *tree, visitor *visit)
{
    each_child_cycle(AT_EACH_CHILD, tree, visit);
}

static void note_key(const struct tree *tree)
{
    note(tree->key);
}

#include <unrecurse.h>

static void descend(const struct tree *tree)
{
    each_child_cycle(AT_DESCEND, tree, 0);
}

/* The bodies of each_child and descend, which call each other. */
static void each_child_cycle(enum each_child_entry entry, const struct tree *tree, visitor *visit)
{
    enum { AFTER_DESCEND, AFTER_EACH_CHILD };
    union each_child_frame {
        unsigned short resume;
        struct {
            unsigned short resume;
            const struct tree *tree;
            visitor *visit;
        } in_each_child;
        struct {
            unsigned short resume;
            const struct tree *tree;
        } in_descend;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "each_child", "each_child at visitor.c:27", "descend at visitor.c:39", 0
    };
    UR_STACK(stack, union each_child_frame, 32, calls, ur_listed_heap);

    (void)each_child; /* its entry may have no other use */
    if (entry == AT_DESCEND)
        goto enter_descend;
    goto enter_each_child;

enter_each_child:
    {
        const struct tree *argument;
        const struct tree *argument_2;
        if (tree->left != NULL) {
            argument = tree->left;
            if (visit == descend) {
                frame = UR_PUSH(stack);
                frame->in_each_child.resume = AFTER_DESCEND;
                frame->in_each_child.tree = tree;
                frame->in_each_child.visit = visit;
                tree = argument;
                goto enter_descend;
            after_descend:
                tree = frame->in_each_child.tree;
                visit = frame->in_each_child.visit;
            } else {
                visit(argument);
            }
        }
        if (tree->right != NULL) {
            argument_2 = tree->right;
            if (visit == descend) {
                tree = argument_2;
                goto enter_descend;
            } else {
                visit(argument_2);
            }
        }
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            if (frame->resume == AFTER_DESCEND)
                goto after_descend;
            goto after_each_child;
        }
        goto done;
    }

enter_descend:
    {
        frame = UR_PUSH(stack);
        frame->in_descend.resume = AFTER_EACH_CHILD;
        frame->in_descend.tree = tree;
        visit = descend;
        goto enter_each_child;
    after_each_child:
        tree = frame->in_descend.tree;
        visit = note_key;
        goto enter_each_child;
        if (!UR_EMPTY(stack)) {
            frame = UR_POP(stack);
            if (frame->resume == AFTER_DESCEND)
                goto after_descend;
            goto after_each_child;
        }
        goto done;
    }
done:
    UR_FREE(stack);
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
