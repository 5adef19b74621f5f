#include "rewriters/analysis/effects.h"

#include "rewriters/draft/piece.h"

#include <string.h>

enum { ANY_EFFECT = EFFECT_READS | EFFECT_WRITES | EFFECT_MAY_JUMP, KNOWN = 16 };

const Node *storage_root(const Node *lvalue)
{
    for (;;) {
        lvalue = node_unwrap(lvalue);
        if (lvalue->kind == NODE_NAME)
            return lvalue;
        /* A vector has elements too, and a complex number has halves. */
        TypeKind whole = lvalue->count > 0 ? lvalue->children[0]->type->kind : TYPE_UNKNOWN;
        bool is_part =
            (lvalue->kind == NODE_MEMBER && lvalue->op != OP_DEREFERENCE) ||
            (lvalue->kind == NODE_SUBSCRIPT && (whole == TYPE_ARRAY || whole == TYPE_OTHER)) ||
            lvalue->op == OP_REAL || lvalue->op == OP_IMAGINARY;
        if (!is_part)
            return NULL;
        lvalue = lvalue->children[0];
    }
}

/* Seen from outside, all of a function's locals are its own; inside, only the unaddressed. */
static bool is_private(const Node *lvalue, bool is_piece)
{
    const Node *root = storage_root(lvalue);
    if (!root || !symbol_is_local(root->symbol))
        return false;
    return !is_piece || (piece_of(root)->local && !piece_of(root)->local->is_addressed);
}

static unsigned library_effects(const Node *call, const char *name)
{
    if (g_str_has_prefix(name, "__builtin_"))
        name += strlen("__builtin_");
    if (word_is_any(name, "expect abs labs llabs fabs fabsf popcount popcountl popcountll clz clzl "
                          "clzll ctz ctzl ctzll"))
        return 0;
    if (word_is_any(name, "strlen strcmp strncmp memcmp strchr strrchr memchr strstr isdigit "
                          "isalpha isalnum isspace tolower toupper __ctype_b_loc"))
        return EFFECT_READS;
    bool may_jump = strstr(name, "longjmp") || word_is_any(name, "pthread_exit thrd_exit raise");
    FOR_EACH_CHILD (argument, call) {
        const Type *type = argument->converted;
        may_jump |= argument->position > 0 && type->kind == TYPE_POINTER && type->target &&
                    type->target->kind == TYPE_FUNCTION;
    }
    return may_jump ? ANY_EFFECT : EFFECT_READS | EFFECT_WRITES;
}

/* Without the effects of a defined callee, which goes to `callee`. */
static unsigned own_effects(const Node *node, bool is_piece, const Function **callee)
{
    *callee = NULL;
    if (node_is_expression(node) && (node->type->is_volatile || node->type->is_atomic))
        return EFFECT_READS | EFFECT_WRITES;
    if (node_is_store(node))
        return is_private(node->children[0], is_piece) ? EFFECT_WRITES_LOCAL : EFFECT_WRITES;
    switch (node->kind) {
    case NODE_NAME:
        if (node->symbol && node->symbol->kind >= SYMBOL_FUNCTION)
            return 0;
        return is_private(node, is_piece) || node->type->kind == TYPE_ARRAY ? 0 : EFFECT_READS;
    case NODE_UNARY:
        return node->op == OP_DEREFERENCE ? EFFECT_READS : 0;
    case NODE_MEMBER:
    case NODE_SUBSCRIPT:
        return is_private(node, is_piece) ? 0 : EFFECT_READS;
    case NODE_VARIABLE:
        return node->symbol && node->symbol->cleanup ? ANY_EFFECT : 0;
    case NODE_ASM:
    case NODE_VA_ARG:
    case NODE_OTHER:
        return node->has_value ? 0 : EFFECT_READS | EFFECT_WRITES;
    case NODE_CALL: {
        const Symbol *symbol = node_callee(node);
        *callee = symbol ? symbol->definition : NULL;
        return *callee                       ? 0
               : symbol && symbol->is_system ? library_effects(node, symbol->name)
                                             : ANY_EFFECT;
    }
    default:
        return 0;
    }
}

unsigned effects_of_call(Session *session, const Function *function)
{
    unsigned effects = GPOINTER_TO_UINT(g_hash_table_lookup(session->effects, function));
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (!effects)
        g_ptr_array_add(reached, (void *)function);
    FOR_EACH (const Function, next, reached) {
        unsigned known = GPOINTER_TO_UINT(g_hash_table_lookup(session->effects, next));
        effects |= known;
        if (known || (effects & ANY_EFFECT) == ANY_EFFECT)
            continue;
        if (session_function_varies(session, next))
            effects |= ANY_EFFECT;
        for (const Node *node = next->body; node; node = node_next_evaluated(node, next->body)) {
            const Function *callee;
            effects |= own_effects(node, false, &callee);
            if (callee && g_hash_table_add(seen, (void *)callee))
                g_ptr_array_add(reached, (void *)callee);
        }
    }
    g_hash_table_insert(session->effects, (void *)function, GUINT_TO_POINTER(effects | KNOWN));
    return effects & ANY_EFFECT;
}

unsigned effects_of_cycle(Session *session, const GPtrArray *functions)
{
    unsigned effects = effects_of_call(session, functions->pdata[0]);
    FOR_EACH (Function, function, functions)
        g_hash_table_insert(session->effects, function, GUINT_TO_POINTER(effects | KNOWN));
    return effects;
}

unsigned effects_of(const Node *piece)
{
    Member *member = piece_of(piece)->member;
    unsigned effects = 0;
    for (const Node *node = piece; node; node = node_next_evaluated(node, piece)) {
        const Function *callee;
        effects |= own_effects(node, true, &callee);
        if (callee)
            effects |= effects_of_call(member->draft->session, callee);
        if (node->begins_in_macro && member_hides_code_in(member, node->span))
            effects |= ANY_EFFECT;
    }
    return effects;
}
