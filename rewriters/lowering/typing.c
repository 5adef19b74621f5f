#include "rewriters/lowering/typing.h"

#include "rewriters/lowering/declarator.h"

static bool is_declared_surely(const Node *node)
{
    const Member *member = piece_of(node)->member;
    const Local *local = node->kind == NODE_NAME ? piece_local(node) : NULL;
    if (node->kind == NODE_CAST && !piece_of(node)->is_made && !node->begins_in_macro)
        return !macros_any_varies_in(
            member->macros, member->source,
            (Span){node->span.begin, piece_of(node)->origin->children[0]->span.begin});
    if (!local)
        return !node->name ||
               !(session_variance(member->draft->session, member->function->unit, node->name) &
                 VARIANCE_RETYPED);
    if (local->is_temporary)
        return true;
    Tokens tokens = member->tokens;
    const Node *variable = local_first_declared(local)->variable;
    int name = tokens_find(tokens, variable ? variable->name_offset : local->symbol->place.offset);
    Macro *macro = macros_find_token(
        member->macros, tokens_at(tokens, name - 1 - tokens_is(tokens, name - 1, "*")));
    return local->declarations->len == 1 &&
           !(macro && macro->definitions->len > 0 && macros_facts(member->macros, macro)->varies);
}

bool piece_is_arithmetic(const Node *node)
{
    return !piece_is_truth(node) && !node_is_store(node) && node->op != OP_DEREFERENCE &&
           node->type->kind != TYPE_POINTER &&
           (node->kind == NODE_UNARY || node->kind == NODE_BINARY ||
            node->kind == NODE_CONDITIONAL);
}

static bool is_spelled_alike(const Node *one, const Node *other)
{
    return g_strcmp0(one->type->declarator.before, other->type->declarator.before) == 0;
}

bool piece_has_sure_type(const Node *expression)
{
    const Member *member = piece_of(expression)->member;
    const Node *root = node_unwrap(expression);
    bool is_mixed = piece_is_arithmetic(root) &&
                    !(root->kind == NODE_CONDITIONAL && is_spelled_alike(root, root->children[1]) &&
                      is_spelled_alike(root, root->children[2]));
    for (const Node *node = root; node;) {
        bool is_test = node != root && node->parent->kind == NODE_CONDITIONAL && !node->position &&
                       node->parent->children[1]->kind != NODE_EMPTY;
        bool is_typed_by_parts = !is_test && !piece_is_truth(node) && node->kind != NODE_CALL &&
                                 node->kind != NODE_CAST && node->kind != NODE_MEMBER;
        const Node *named = node->kind == NODE_CALL ? node_unwrap(node->children[0]) : node;
        if (!is_test &&
            (!is_declared_surely(named) || (is_mixed && type_varies(member, node->type))))
            return false;
        node = is_typed_by_parts ? node_next(node, root) : node_after(node, root);
    }
    return expression->type->identity != NULL;
}

/* A statement expression in an inactive branch has no type, but it may end in a variable, or in a
 * choice between two that are declared alike. */
const Type *piece_type_to_hold(const Node *node)
{
    if (node->op == OP_AND || node->op == OP_OR)
        return &INT_TYPE;
    const Node *last = node->kind == NODE_STATEMENT_EXPRESSION && !node->type->identity
                           ? piece_last_statement(node->children[0])
                           : NULL;
    if (!last || last->kind != NODE_EXPRESSION_STATEMENT)
        return node->type;
    const Node *value = node_unwrap(last->children[0]);
    bool is_choice = value->kind == NODE_CONDITIONAL;
    Local *one = piece_local(is_choice ? value->children[1] : value),
          *other = is_choice ? piece_local(value->children[2]) : one;
    if (!one || !other || one->type->kind == TYPE_ARRAY || !locals_are_declared_alike(one, other))
        return node->type;
    Type *type = ARENA_NEW(one->member->draft->arena, Type, 1);
    *type = *one->type;
    type->declarator = declarator_of(one, local_first_declared(one));
    return type;
}

bool piece_arms_suit(const Node *conditional, const Type *wanted)
{
    for (const Node *arm = conditional; arm;) {
        bool is_choice = arm->kind == NODE_CONDITIONAL || arm->kind == NODE_PARENTHESES;
        bool is_test =
            arm != conditional && arm->parent->kind == NODE_CONDITIONAL && !arm->position;
        bool is_small = arm->kind == NODE_CONSTANT && arm->has_value && arm->value <= INT8_MAX;
        if (!is_choice && !is_test && !is_small && wanted->kind != TYPE_POINTER &&
            g_strcmp0(arm->type->declarator.before, wanted->declarator.before) != 0)
            return false;
        arm = is_choice && !is_test ? node_next(arm, conditional) : node_after(arm, conditional);
    }
    return true;
}

bool piece_may_need_conversion(const Node *call, Local *local)
{
    return local && !local->is_temporary && call->type->identity &&
           !(piece_has_sure_type(call) && piece_has_sure_type(piece_name(local)));
}
