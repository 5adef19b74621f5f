#include "tool/rewrite/same_tree.h"

static const Node *next_telling(const Node *node, const Node *root)
{
    do
        node = node_next(node, root);
    while (node && (node->kind == NODE_EMPTY || node->kind == NODE_BLOCK ||
                    node->kind == NODE_PARENTHESES));
    return node;
}

static unsigned statement_depth(const Node *node)
{
    unsigned depth = 0;
    for (; node && !node_is_expression(node); node = node->parent)
        depth += node->kind != NODE_BLOCK;
    return depth;
}

static bool are_alike(const Node *a, const Node *b)
{
    if (a->kind != b->kind || a->op != b->op || a->count != b->count ||
        statement_depth(a) != statement_depth(b))
        return false;
    /* __LINE__ moves with the text, as a number and in pasted names. */
    if (a->name && a->spelling != SPELLED_BY_MACRO && g_strcmp0(a->name, b->name) != 0)
        return false;
    if (a->kind == NODE_CONSTANT && !b->begins_in_macro && a->value != b->value)
        return false;
    return !node_is_expression(a) || (a->type->kind == b->type->kind &&
                                      (a->type->size == b->type->size || b->begins_in_macro));
}

const Node *first_difference(const Function *before, const Function *after)
{
    const Node *a = before->body, *b = after->body;
    for (;;) {
        a = next_telling(a, before->body);
        b = next_telling(b, after->body);
        if (!a || !b)
            return a ? a : b ? before->body : NULL;
        if (!are_alike(a, b))
            return a;
    }
}
