struct node { struct node *child; };
struct walk { int depth; };

int visit_value(struct node *node);
int visit_list(struct node *node);
int walk_value(struct walk *walk, struct node *node);
int walk_list(struct walk *walk, struct node *node);

/* expect: unbounded */
static inline int height(const struct node *node) { return node ? 1 + height(node->child) : 0; }
