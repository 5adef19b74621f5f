#include "tree.h"

/* expect: unbounded "follows `node->child`" */
int visit_value(struct node *node) { return node ? visit_list(node) : height(node); }

/* expect: bounded limit=10 */
int walk_value(struct walk *walk, struct node *node) { return node ? walk_list(walk, node) : 0; }
