#include "rewriters/shortcuts/stored_result.h"

#include "rewriters/analysis/effects.h"
#include "rewriters/analysis/escape.h"
#include "rewriters/lowering/declarator.h"
#include "rewriters/shortcuts/tail.h"

#include <string.h>

enum { MAX_HELPER_DEPTH = 3 };

typedef struct Store {
    Site *site;
    Node *assignment, *leave; /* statements */
    Node *link;               /* p->next */
    Local *owner;             /* p */
} Store;

static bool match(Site *site, Store *store)
{
    Node *assignment = piece_next_statement(site->statement);
    if (!assignment || assignment->kind != NODE_EXPRESSION_STATEMENT ||
        assignment->begins_in_macro || !site->destination || !site->destination->is_temporary)
        return false;
    const Node *expression = node_unwrap(assignment->children[0]);
    if (expression->kind != NODE_ASSIGNMENT || expression->op != OP_NONE ||
        piece_local(expression->children[1]) != site->destination)
        return false;
    *store = (Store){site, assignment, piece_statement_after(assignment),
                     node_unwrap(expression->children[0]), NULL};
    const Type *result = site->caller->function->result;
    if (!store->leave || store->leave->kind != NODE_RETURN || store->link->kind != NODE_MEMBER ||
        store->link->op != OP_DEREFERENCE || !type_equals(store->link->type, result) ||
        store->link->type->is_volatile || store->link->type->is_atomic ||
        result->target->alignment < result->alignment)
        return false;
    store->owner = piece_local(store->link->children[0]);
    return store->owner && !store->owner->is_addressed && type_equals(store->owner->type, result) &&
           piece_local(store->leave->children[0]) == store->owner &&
           !(effects_of(site->call) & EFFECT_WRITES_LOCAL);
}

static bool is_library_call(const Node *call, const char *names)
{
    const Symbol *callee = node_callee(call);
    return callee && callee->is_system && word_is_any(callee->name, names);
}

static bool is_fresh_variable(const Draft *draft, const Node *body, const Symbol *variable,
                              int depth);

/* unrecurse: allow: bounded by MAX_HELPER_DEPTH */
static bool is_fresh(const Draft *draft, const Node *value, const Node *body, int depth)
{
    while ((value = node_unwrap(value))->kind == NODE_CAST)
        value = value->children[0];
    if (value->kind == NODE_CONSTANT ||
        (value->kind == NODE_CALL && is_library_call(value, "malloc calloc")))
        return true;
    if (depth >= MAX_HELPER_DEPTH)
        return false;
    if (value->kind == NODE_NAME)
        return body && value->symbol && is_fresh_variable(draft, body, value->symbol, depth + 1);
    const Symbol *callee = value->kind == NODE_CALL ? node_callee(value) : NULL;
    const Function *helper = callee ? callee->definition : NULL;
    if (!helper || directives_within(macros_directives(session_macros(draft->session, helper->unit),
                                                       helper->source),
                                     helper->span))
        return false;
    FOR_EACH_NODE (node, helper->body)
        if (node->kind == NODE_RETURN &&
            !is_fresh(draft, node->children[0], helper->body, depth + 1))
            return false;
    return true;
}

/* Whether `variable` only ever holds new memory, and only returns it. */
static bool is_fresh_variable(const Draft *draft, const Node *body, const Symbol *variable,
                              int depth)
{
    FOR_EACH_NODE (node, body) {
        if (node->symbol != variable)
            continue;
        const Node *user = node->parent, *value = NULL;
        if (node->kind == NODE_VARIABLE)
            value = node->children[0];
        else if (user->kind == NODE_ASSIGNMENT && node->position == 0)
            value = user->parent->kind == NODE_EXPRESSION_STATEMENT ? user->children[1] : user;
        else if (user->kind != NODE_RETURN &&
                 !(user->kind == NODE_CALL && is_library_call(user, "free")) &&
                 address_is_kept(draft, node))
            return false;
        if (value && value->kind != NODE_EMPTY && !is_fresh(draft, value, NULL, depth))
            return false;
    }
    return variable->kind == SYMBOL_AUTOMATIC;
}

static bool is_stored_field(const GArray *stores, const Node *member)
{
    for (guint i = 0; i < stores->len; i++)
        if (member->kind == NODE_MEMBER &&
            member->symbol == g_array_index(stores, Store, i).link->symbol)
            return true;
    return false;
}

/* The parameter from which `value` follows stored links only, or NULL. */
static const Local *walker_of(const GArray *stores, const Node *value)
{
    while (is_stored_field(stores, value = node_unwrap(value)))
        value = value->children[0];
    const Local *local = piece_local(value);
    return local && local->symbol->kind == SYMBOL_PARAMETER && !local->is_constant ? local : NULL;
}

static bool reads_link(const Node *node, const Type *link)
{
    bool is_place = node->kind == NODE_MEMBER || node->kind == NODE_SUBSCRIPT ||
                    node->op == OP_DEREFERENCE ||
                    (node->kind == NODE_NAME && !symbol_is_local(node->symbol));
    const Node *user = node->parent;
    bool is_target =
        user && user->kind == NODE_ASSIGNMENT && user->op == OP_NONE && node->position == 0;
    return is_place && !is_target && node_is_expression(node) && node_is_evaluated(node) &&
           (type_equals(node->type, link) ||
            (node->type->kind == TYPE_RECORD && user->kind != NODE_MEMBER));
}

/* Whether `node` may overwrite a link, which the original would then set again on its way up. */
static bool may_spoil_link(const Member *member, const GArray *stores, const Node *node,
                           const Node *body)
{
    const Node *target = node_is_store(node) ? node_unwrap(node->children[0]) : NULL;
    if (!target ||
        (target->kind == NODE_NAME &&
         (target->type->kind != TYPE_RECORD || symbol_is_local(target->symbol))) ||
        (target->type->kind != TYPE_RECORD &&
         (!type_equals(target->type, member->function->result) ||
          (target->kind == NODE_MEMBER && !is_stored_field(stores, target)))))
        return false;
    const Node *owner = target->count > 0 ? node_unwrap(target->children[0]) : target;
    if (body == member->body && walker_of(stores, owner))
        return false;
    return owner->kind != NODE_NAME || !owner->symbol ||
           !is_fresh_variable(member->draft, body, owner->symbol, 0);
}

/* unrecurse: allow: bounded by MAX_HELPER_DEPTH */
static bool is_blind_call(const Member *member, const GArray *stores, const Node *call, int depth)
{
    if (is_library_call(call,
                        "malloc calloc free strdup strcmp strncmp strlen strcpy abs abort exit "
                        "perror printf fprintf puts __assert_fail __builtin_expect"))
        return true;
    const Symbol *callee = node_callee(call);
    if (!callee || !callee->definition || depth >= MAX_HELPER_DEPTH)
        return false;
    FOR_EACH_NODE (node, callee->definition->body)
        if (reads_link(node, member->function->result) ||
            may_spoil_link(member, stores, node, callee->definition->body) ||
            (node->kind == NODE_CALL && !is_blind_call(member, stores, node, depth + 1)))
            return false;
    return true;
}

/* A node that the walk came back to would be walked from for ever, so no walker is behind. */
static bool only_looks_ahead(const Member *member, const GArray *stores)
{
    const Type *link = member->function->result;
    FOR_EACH (const Site, site, member->sites)
        for (uint32_t i = 0; i < member->function->parameter_count; i++)
            if (!member_parameter(member, i)->is_constant &&
                !walker_of(stores, site->call->children[i + 1]))
                return false;
    FOR_EACH_NODE (node, member->body) {
        const Local *stored = node_is_store(node) ? piece_local(node->children[0]) : NULL;
        if ((stored && stored->symbol->kind == SYMBOL_PARAMETER) || node->kind == NODE_ASM ||
            (reads_link(node, link) &&
             !walker_of(stores, node->kind == NODE_UNARY ? node->children[0] : node)) ||
            may_spoil_link(member, stores, node, member->body) ||
            (node->kind == NODE_CALL && !piece_of(node)->targets &&
             !is_blind_call(member, stores, node, 0)))
            return false;
    }
    return !(member->draft->effects & EFFECT_MAY_JUMP);
}

static Node *store_through(Local *link, Node *value)
{
    Node *target = piece_make(link->member, NODE_UNARY, "*@", piece_name(link), NULL);
    target->op = OP_DEREFERENCE;
    return piece_assign(target, value, link->type);
}

/* The parameter `p`, if each call is `p->link = f(p->link)`: a link then holds its value already.
 */
static const Local *parameter_kept_in_place(const Member *member, const GArray *stores)
{
    const Local *owner = g_array_index(stores, Store, 0).owner;
    if (stores->len != member->sites->len || owner->symbol->kind != SYMBOL_PARAMETER)
        return NULL;
    for (guint i = 0; i < stores->len; i++) {
        Store store = g_array_index(stores, Store, i);
        const Node *argument = node_unwrap(store.site->call->children[owner->index + 1]);
        if (store.owner != owner || argument->kind != NODE_MEMBER ||
            argument->symbol != store.link->symbol || piece_local(argument->children[0]) != owner)
            return NULL;
    }
    return owner;
}

static bool follows_jump(const Node *statement)
{
    return statement->position > 0 && piece_block_of(statement) &&
           piece_ends_in_jump(statement->parent->children[statement->position - 1]);
}

static void carry_out(Member *member, const GArray *stores)
{
    const Local *kept = parameter_kept_in_place(member, stores);
    Arena *arena = member->draft->arena;
    const Type *result = member->function->result;
    Local *first = local_temporary(member, "first", result, member->function->span.begin);
    Local *link = local_temporary(member, "link", result, member->function->span.begin);
    first->home = link->home = HOME_NOWHERE;
    Declarator declarator = declarator_of_result(member);
    g_ptr_array_add(member->prologue,
                    piece_line(member, "%s = %s;", declarator_text(arena, declarator, first->name),
                               kept ? kept->name : "0"));
    g_ptr_array_add(
        member->prologue,
        piece_line(member, "%s = &%s; /* where the next result goes */",
                   declarator_text(arena, declarator, arena_format(arena, "*%s", link->name)),
                   first->name));
    for (guint i = 0; i < stores->len; i++) {
        Store store = g_array_index(stores, Store, i);
        Local *destination = store.site->destination;
        if (piece_next_statement(store.assignment) == store.leave)
            piece_vacate(store.leave);
        piece_vacate(store.assignment);
        Node *statements = piece_vacate(store.site->statement);
        if (!kept)
            piece_append(statements, store_through(link, piece_name(store.owner)));
        piece_append(statements,
                     piece_assign(piece_name(link),
                                  piece_make(member, NODE_OTHER, "&@", store.link, NULL), result));
        piece_append(statements, store.site->statement);
        site_make_tail(store.site);
        local_drop_if_unused(destination);
    }
    g_autoptr(GPtrArray) returns = g_ptr_array_new();
    FOR_EACH_NODE (node, member->body)
        if (node->kind == NODE_RETURN && !piece_of(node)->site)
            g_ptr_array_add(returns, node);
    FOR_EACH (Node, statement, returns) {
        bool is_dead = follows_jump(statement) && piece_local(statement->children[0]);
        Node *statements = piece_vacate(statement);
        if (is_dead)
            continue;
        piece_append(statements, store_through(link, statement->children[0]));
        piece_append(statements, piece_return(member, piece_name(first)));
    }
}

bool member_store_results(Member *self)
{
    const Type *result = self->function->result;
    if (result->kind != TYPE_POINTER || !result->target || result->target->kind != TYPE_RECORD)
        return false;
    GArray *stores = arena_array(self->draft->arena, sizeof(Store));
    bool are_all_fresh = true;
    FOR_EACH (Site, site, self->sites) {
        Store store;
        if (site->is_tail)
            continue;
        if (!match(site, &store))
            return false;
        g_array_append_val(stores, store);
        are_all_fresh &= is_fresh_variable(self->draft, self->body, store.owner->symbol, 0);
    }
    FOR_EACH_NODE (node, self->body)
        if (node->kind == NODE_RETURN &&
            (node->begins_in_macro || node->children[0]->kind == NODE_EMPTY))
            return false;
    if (stores->len == 0 || !(are_all_fresh || only_looks_ahead(self, stores)))
        return false;
    carry_out(self, stores);
    return true;
}
