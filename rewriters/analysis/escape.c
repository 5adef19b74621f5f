#include "rewriters/analysis/escape.h"

#include "rewriters/draft/local.h"

#include <string.h>

/* How many helpers deep a pointer is followed. */
enum { MAX_HELPER_DEPTH = 3 };

/* In an inactive branch the type of a member is unknown, but its owner's may be known. */
static bool may_be_array(const Node *node, const Node *object)
{
    if (node->type->kind != TYPE_UNKNOWN)
        return node->type->kind == TYPE_ARRAY;
    if (node != object)
        return object->type->has_array_member || !object->type->identity ||
               (object->type->target && object->type->target->kind == TYPE_ARRAY);
    const Node *variable = object->symbol ? object->symbol->declaration : NULL;
    return !variable || !node_is_expression(variable->children[0]) ||
           variable->children[0]->kind == NODE_INITIALIZER_LIST ||
           variable->children[0]->kind == NODE_STRING;
}

const Node *address_taken_of(const Node *object)
{
    for (const Node *node = object; node->parent; node = node->parent) {
        const Node *parent = node->parent;
        bool is_array = may_be_array(node, object);
        if (node_unwrap(parent) != parent || parent->kind == NODE_SELECTION ||
            parent->op == OP_REAL || parent->op == OP_IMAGINARY ||
            (parent->kind == NODE_SUBSCRIPT && node->type->kind == TYPE_OTHER) ||
            (parent->kind == NODE_MEMBER && parent->op != OP_DEREFERENCE) ||
            (parent->kind == NODE_SUBSCRIPT && is_array && node->position == 0))
            continue;
        if (parent->kind == NODE_UNARY && parent->op == OP_ADDRESS)
            return parent;
        bool is_target = node_is_store(parent) && node->position == 0;
        return is_array && !is_target && parent->kind != NODE_UNEVALUATED ? node : NULL;
    }
    return NULL;
}

static bool is_discarded(const Node *call)
{
    const Node *user = call->parent;
    return user->kind == NODE_EXPRESSION_STATEMENT ||
           (user->kind == NODE_CAST && user->type->kind == TYPE_VOID);
}

static bool library_keeps(const Node *call, const char *name)
{
    if (g_str_has_prefix(name, "__builtin_"))
        name += strlen("__builtin_");
    if (word_is_any(name, "memcpy memmove memset strcpy strncpy strcat strncat"))
        return !is_discarded(call);
    return !word_is_any(name, "printf fprintf sprintf snprintf vsnprintf vfprintf vprintf vsprintf "
                              "scanf sscanf fscanf puts fputs fread fwrite strlen strcmp strncmp "
                              "memcmp atoi atol atof qsort va_start va_end add_overflow "
                              "sub_overflow mul_overflow");
}

static bool is_kept(const Draft *draft, const Node *address, int depth);

/* Whether each mention that other flags may compile only tests the pointer or goes through it. */
static bool is_only_used_directly(const Draft *draft, const Function *helper, const char *name)
{
    Macros *macros = session_macros(draft->session, helper->unit);
    const Directives *directives = macros_directives(macros, helper->source);
    const Branch *own = directives_branch_at(directives, helper->span.begin);
    g_autoptr(Arena) arena = arena_new();
    Tokens tokens = tokens_read(arena, helper->source->text, helper->body->span);
    for (int i = 0; i < tokens.count; i++) {
        uint32_t offset = tokens.items[i].span.begin;
        Macro *macro = macros_find_token(macros, tokens.items[i]);
        if (macro && macros_facts(macros, macro)->varies &&
            g_hash_table_contains(macros_facts(macros, macro)->words, name))
            return false;
        if (!token_is(tokens.items[i], name) || !usage_of_token(tokens, i))
            continue;
        const Invocation *invocation = source_invocation_at(helper->source, offset);
        bool is_shown = branch_is_active(directives_branch_at(directives, offset), own) &&
                        !(invocation && macros_vary_in(macros, helper->source, invocation->span));
        bool is_direct = tokens_is(tokens, i + 1, "-> [ == !=") || tokens_is(tokens, i - 1, "* !");
        int before = i - 1;
        while (tokens_is(tokens, before, "( *"))
            before--;
        if (!is_shown && (!is_direct || tokens_is(tokens, before, "&")))
            return false;
    }
    return true;
}

static bool parameter_is_kept(const Draft *draft, const Function *helper, uint32_t position,
                              int depth)
{
    if (depth >= MAX_HELPER_DEPTH || position >= helper->parameter_count ||
        (session_variance(draft->session, helper->unit, helper->name) & VARIANCE_REDEFINED))
        return true;
    const Symbol *parameter = helper->variables->pdata[position];
    FOR_EACH_NODE (node, helper->body)
        if (node->kind == NODE_NAME && node->symbol == parameter && is_kept(draft, node, depth + 1))
            return true;
    return !is_only_used_directly(draft, helper, parameter->name);
}

/* unrecurse: allow: bounded by MAX_HELPER_DEPTH */
static bool is_kept(const Draft *draft, const Node *address, int depth)
{
    while (address) {
        const Node *user = address->parent;
        bool is_pointer = user->type && user->type->kind == TYPE_POINTER;
        if (user->kind == NODE_PARENTHESES || (user->kind == NODE_CAST && is_pointer) ||
            (user->kind == NODE_BINARY && is_pointer && user->op != OP_COMMA)) {
            address = user;
        } else if (user->kind == NODE_SUBSCRIPT || user->op == OP_DEREFERENCE) {
            address = address_taken_of(user);
        } else if (user->kind == NODE_CALL) {
            const Symbol *callee = node_callee(user);
            /* A call that is replaced has the pointer in hand while its caller is paused. */
            if (callee && g_hash_table_contains(draft->callee_names, callee->name))
                return true;
            if (callee && callee->definition)
                return parameter_is_kept(draft, callee->definition, address->position - 1, depth);
            return !callee || !callee->is_system || library_keeps(user, callee->name);
        } else {
            bool is_tested = user->kind == NODE_IF || user->op == OP_NOT ||
                             (user->op >= OP_LESS && user->op <= OP_NOT_EQUAL) ||
                             user->op == OP_AND || user->op == OP_OR;
            return !is_tested && user->kind != NODE_UNEVALUATED;
        }
    }
    return false;
}

bool address_is_kept(const Draft *draft, const Node *address)
{
    return is_kept(draft, address, 0);
}

void member_find_addressed(Member *self)
{
    FOR_EACH (Local, local, self->locals)
        local->is_addressed |= (local->hidden_usage & USAGE_ADDRESS) != 0;
    FOR_EACH_NODE (node, self->body)
        if (node->kind == NODE_NAME && piece_local(node) && address_taken_of(node))
            piece_local(node)->is_addressed = true;
}
