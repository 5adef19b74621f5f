/* The functions of piece.h that only look at a tree. */
#include "rewriters/draft/piece.h"

static bool is_transparent(const Node *node)
{
    return node->kind == NODE_SEQUENCE || (node->kind == NODE_EMPTY && piece_is_absent(node));
}

static Node *first_solid(Node *node, const Node *root)
{
    while (node && is_transparent(node))
        node = node_next(node, root);
    return node;
}

Node *piece_next_statement(const Node *statement)
{
    const Node *list = statement;
    while (list->parent && list->parent->kind == NODE_SEQUENCE)
        list = list->parent;
    if (list->parent && list->parent->kind == NODE_BLOCK)
        list = list->parent;
    return first_solid(node_after(statement, list), list);
}

Node *piece_first_statement(const Node *list)
{
    return first_solid(node_next(list, list), list);
}

/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
Node *piece_last_statement(const Node *list)
{
    for (uint32_t i = list->count; i-- > 0;) {
        Node *last = list->children[i];
        if (is_transparent(last))
            last = piece_last_statement(last);
        if (last)
            return last;
    }
    return NULL;
}

Node *piece_block_of(const Node *statement)
{
    Node *owner = statement->parent;
    while (owner && owner->kind == NODE_SEQUENCE)
        owner = owner->parent;
    return owner && owner->kind == NODE_BLOCK ? owner : NULL;
}

Node *piece_jump_target(const Node *jump)
{
    Node *target = jump->parent;
    while (target && !node_is_loop(target) &&
           !(jump->kind == NODE_BREAK && target->kind == NODE_SWITCH))
        target = target->parent;
    return target;
}

Local *piece_local(const Node *expression)
{
    const Node *node = node_unwrap(expression);
    Local *local = node->kind == NODE_NAME ? piece_of(node)->local : NULL;
    return local && symbol_is_local(local->symbol) ? local : NULL;
}

bool piece_mentions(const Node *root, const Local *local)
{
    FOR_EACH_NODE (node, root)
        if (node->kind == NODE_NAME && piece_of(node)->local == local)
            return true;
    return false;
}

/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
bool piece_ends_in_jump(const Node *statement)
{
    switch (statement ? statement->kind : NODE_EMPTY) {
    case NODE_BLOCK:
    case NODE_SEQUENCE:
        return piece_ends_in_jump(piece_last_statement(statement));
    case NODE_IF:
        return piece_ends_in_jump(statement->children[1]) &&
               piece_ends_in_jump(statement->children[2]);
    case NODE_ALTERNATIVES:
        FOR_EACH_CHILD (branch, statement)
            if (!piece_ends_in_jump(branch))
                return false;
        return true;
    case NODE_RETURN:
    case NODE_GOTO:
    case NODE_COMPUTED_GOTO:
    case NODE_BREAK:
    case NODE_CONTINUE:
        return !statement->begins_in_macro;
    default:
        return false;
    }
}
