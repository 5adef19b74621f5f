#include "tree.h"

int visit_list(struct node *node) { return visit_value(node->child) + height(node); }

int walk_list(struct walk *walk, struct node *node) {
    if (walk->depth >= 10) return -1;
    walk->depth++;
    int result = walk_value(walk, node->child);
    walk->depth--;
    return result;
}
