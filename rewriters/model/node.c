#include "rewriters/model/node.h"

#include "rewriters/model/unit.h"

void node_set_children(Node *self, Arena *arena, Node *const *children, size_t count)
{
    self->children = count ? ARENA_NEW(arena, Node *, count) : NULL;
    self->count = (uint32_t)count;
    for (uint32_t i = 0; i < count; i++) {
        self->children[i] = children[i];
        children[i]->parent = self;
        children[i]->position = i;
    }
}

void node_take_children(Node *self, Arena *arena, GPtrArray *stack, guint mark)
{
    if (stack->len > mark)
        node_set_children(self, arena, (Node **)stack->pdata + mark, stack->len - mark);
    g_ptr_array_set_size(stack, (gint)mark);
}

Node *node_next(const Node *self, const Node *root)
{
    return self->count ? self->children[0] : node_after(self, root);
}

Node *node_after(const Node *self, const Node *root)
{
    for (; self != root; self = self->parent)
        if (self->position + 1 < self->parent->count)
            return self->parent->children[self->position + 1];
    return NULL;
}

Node *node_unwrap(const Node *self)
{
    while (self->kind == NODE_PARENTHESES || (self->kind == NODE_UNARY && self->op == OP_EXTENSION))
        self = self->children[0];
    return (Node *)self;
}

/* NULL unless exactly one arm may run. */
static const Node *chosen_arm(const Node *selection)
{
    const Node *chosen = NULL;
    FOR_EACH_CHILD (arm, selection) {
        if (arm->kind == NODE_UNEVALUATED)
            continue;
        if (chosen)
            return NULL;
        chosen = arm;
    }
    return chosen;
}

Symbol *node_callee(const Node *call)
{
    const Node *callee = call->children[0];
    while (callee) {
        callee = node_unwrap(callee);
        if (callee->kind == NODE_SELECTION)
            callee = chosen_arm(callee);
        else if (callee->kind == NODE_UNARY &&
                 (callee->op == OP_DEREFERENCE || callee->op == OP_ADDRESS))
            callee = callee->children[0];
        else
            break;
    }
    bool names_function = callee && callee->kind == NODE_NAME && callee->symbol &&
                          callee->symbol->kind == SYMBOL_FUNCTION;
    return names_function ? callee->symbol : NULL;
}

bool node_is_evaluated(const Node *self)
{
    for (self = self->parent; self; self = self->parent)
        if (self->kind == NODE_UNEVALUATED)
            return false;
    return true;
}

bool node_is_inside(const Node *self, const Node *ancestor)
{
    while (self && self != ancestor)
        self = self->parent;
    return self != NULL;
}

bool node_is_store(const Node *self)
{
    return self->kind == NODE_ASSIGNMENT ||
           (self->kind == NODE_UNARY && self->op >= OP_POST_INCREMENT &&
            self->op <= OP_PRE_DECREMENT);
}

const char *operator_text(Operator self)
{
    /* In the order of the enumeration. */
    static const char *const texts[] = {
        "",
        "*",
        "/",
        "%",
        "+",
        "-",
        "<<",
        ">>",
        "<",
        ">",
        "<=",
        ">=",
        "==",
        "!=",
        "&",
        "^",
        "|",
        "&&",
        "||",
        ",",
        "++",
        "--",
        "++",
        "--",
        "&",
        "*",
        "+",
        "-",
        "~",
        "!",
        "__extension__",
        "__real__",
        "__imag__",
    };
    G_STATIC_ASSERT(G_N_ELEMENTS(texts) == OP_IMAGINARY + 1);
    return texts[self];
}
