#include "rewriters/shortcuts/tail.h"

#include "rewriters/lowering/declarations.h"
#include "rewriters/lowering/declarator.h"

bool member_is_fully_known(const Member *self)
{
    return self->hidden_code->len == 0 && self->returning_macros->len == 0 &&
           !directives_within(self->directives, self->function->span);
}

bool piece_is_bare_declaration(const Node *statement)
{
    if (statement->kind != NODE_DECLARATION)
        return false;
    FOR_EACH_CHILD (part, statement)
        if (symbol_is_local(part->symbol) &&
            (part->count > 1 || part->children[0]->kind != NODE_EMPTY))
            return false;
    return true;
}

bool piece_holds_site(const Node *root)
{
    FOR_EACH_NODE (node, root)
        if (piece_of(node)->site)
            return true;
    return false;
}

unsigned member_count_pushes(const Member *self)
{
    unsigned count = 0;
    FOR_EACH (const Site, site, self->sites)
        count += site_pushes(site);
    return count;
}

bool member_calls_in_loop(const Member *member)
{
    FOR_EACH (const Site, site, member->sites)
        for (const Node *outer = site->statement; outer && !site->is_tail; outer = outer->parent)
            if (node_is_loop(outer))
                return true;
    return false;
}

Node *piece_statement_after(Node *statement)
{
    for (;;) {
        Node *next = piece_next_statement(statement);
        if (next && next->kind == NODE_BREAK) {
            statement = piece_jump_target(next);
        } else if (next) {
            bool is_label = next->kind >= NODE_CASE && next->kind <= NODE_LABEL;
            if (next->kind != NODE_EMPTY &&
                !(is_label && piece_is_absent(next->children[next->count - 1])))
                return next;
            statement = next;
        } else {
            do
                statement = statement->parent;
            while (statement->kind == NODE_SEQUENCE);
            if (!statement->parent)
                return statement;
            if (node_is_loop(statement) || node_is_expression(statement))
                return NULL;
        }
    }
}

static bool passes_value_up(const Site *site, const Node *next)
{
    const Member *caller = site->caller;
    const Type *result = site->target->result;
    const Node *value = next->kind == NODE_RETURN ? next->children[0] : NULL;
    if (next->kind != NODE_RETURN && next != caller->body)
        return false;
    if (!member_returns_value(caller))
        return (result->kind == TYPE_VOID || caller->accumulator) && !site->destination &&
               (!value || value->kind == NODE_EMPTY);
    return value && site->destination && piece_local(value) == site->destination &&
           !site->destination->type->is_volatile && type_equals(result, caller->function->result) &&
           (!site->callee || members_return_alike(site->caller, site->callee));
}

/* Whether other flags could put code between the call and the return. */
static bool may_be_followed(const Site *site, const Node *next)
{
    const Member *caller = site->caller;
    if (piece_of(next)->is_made && next != caller->body)
        return false;
    const Node *call = piece_of(site->call)->origin;
    Span between = {call ? call->span.end : site->offset,
                    next == caller->body ? caller->function->span.end : next->span.end};
    return member_hides_code_in(caller, between) || caller->has_hidden_jumps;
}

bool local_can_vanish(const Local *local)
{
    const Node *variable = local_first_declared(local)->variable;
    return local->symbol->kind == SYMBOL_AUTOMATIC && !local->hidden_usage &&
           local->declarations->len == 1 &&
           (!variable ||
            (piece_is_absent(variable->children[0]) && !variable->parent->begins_in_macro));
}

void local_drop_if_unused(Local *local)
{
    if (!local_can_vanish(local) || piece_mentions(local->member->body, local))
        return;
    local->home = HOME_NOWHERE;
    local->was_read = true;
}

void site_drop_result(Site *site)
{
    Local *destination = site->destination;
    site->destination = NULL;
    site->statement = piece_replace(site->statement, piece_statement(site->call));
    piece_of(site->statement)->site = site;
    local_drop_if_unused(destination);
}

void site_make_tail(Site *site)
{
    Node *statement = piece_return(site->caller, site->call);
    piece_of(statement)->site = site;
    site->statement = piece_replace(site->statement, statement);
    site->destination = NULL;
    site->is_tail = true;
}

void member_find_tail_calls(Member *self)
{
    FOR_EACH (Site, site, self->sites) {
        Node *next = site->is_tail ? NULL : piece_statement_after(site->statement);
        if (!next || !site->callee || !passes_value_up(site, next) || may_be_followed(site, next))
            continue;
        Local *destination = site->destination;
        if (next == piece_next_statement(site->statement) && !next->begins_in_macro)
            piece_vacate(next);
        else if (destination)
            destination->needs_zero = !destination->is_temporary;
        site_make_tail(site);
        if (destination)
            local_drop_if_unused(destination);
    }
}
