#include "rewriters/strategies/returns.h"

#include "rewriters/analysis/flow.h"
#include "rewriters/lowering/declarator.h"

#include <string.h>

GPtrArray *member_returns_in(Member *self, const Node *root)
{
    GPtrArray *returns = arena_list(self->draft->arena);
    member_expand_all(self, self->returning_macros);
    FOR_EACH_NODE (node, root) {
        if (node->kind != NODE_RETURN || piece_of(node)->site || piece_of(node)->is_final)
            continue;
        piece_require_own_text(node);
        g_ptr_array_add(returns, node);
    }
    self->rewrites_returns = true;
    return returns;
}

void return_redirect(Node *statement, const char *result, Node *jump)
{
    Member *member = piece_of(statement)->member;
    Node *value = statement->children[0], *place = piece_vacate(statement);
    const Local *local = value->kind == NODE_EMPTY ? NULL : piece_local(value);
    if (value->kind != NODE_EMPTY && !result)
        piece_append(place, piece_statement(value));
    else if (value->kind != NODE_EMPTY && !(local && strcmp(local_reference(local), result) == 0))
        piece_append(
            place, piece_assign(piece_text(member, "%s", result), value, member->function->result));
    if (jump)
        piece_append(place, jump);
}

static void redirect_hidden(Member *member, Span span, const char *result, const char *label)
{
    Arena *arena = member->draft->arena;
    int keyword = tokens_find(member->tokens, span.begin);
    bool has_value = !tokens_is(member->tokens, keyword + 1, ";");
    member->hidden_return_label = label;
    member_replace_text(member, member->tokens.items[keyword].span,
                        has_value && result ? arena_format(arena, "{ %s =", result) : "{");
    member_replace_text(member, (Span){span.end - 1, span.end},
                        arena_format(arena, "%s goto %s; }", has_value ? ";" : "", label));
}

bool member_redirect_returns(Member *self, const char *result, const char *label)
{
    GPtrArray *returns = member_returns_in(self, self->body);
    Node *last = piece_last_statement(self->body);
    bool is_used = self->hidden_returns->len > 0, is_always_used = false;
    FOR_EACH (Node, statement, returns) {
        uint32_t offset =
            piece_of(statement)->replaces ? piece_of(statement)->slot.begin : statement->span.begin;
        is_used |= statement != last;
        is_always_used |=
            statement != last && offset && member_branch_at(self, offset) == self->branch;
        return_redirect(statement, result, statement == last ? NULL : piece_goto(self, label));
    }
    FOR_EACH (const Span, span, self->hidden_returns)
        redirect_hidden(self, *span, result, label);
    /* Under other flags the label might be unused, and draw a warning. */
    if (is_used && !is_always_used && directives_within(self->directives, self->function->span))
        piece_append(self->body, piece_goto(self, label));
    return is_used;
}

Node *resume_dispatch(Member *member, const char *point, const GPtrArray *sites)
{
    const Site *otherwise = NULL;
    FOR_EACH (const Site, site, sites)
        if (site->branch == site->caller->branch)
            otherwise = site;
    Node *tests = piece_list(member, sites->len > 3 ? NODE_BLOCK : NODE_SEQUENCE, NULL);
    FOR_EACH (const Site, site, sites) {
        if (site == otherwise)
            continue;
        const char *constant = draft_constant(member->draft, site->label);
        Node *jump = piece_goto(member, site->label);
        Node *test =
            sites->len > 3
                ? piece_list(member, NODE_SEQUENCE, piece_case(member, constant), jump, NULL)
                : piece_if(piece_text(member, "%s == %s", point, constant), jump, NULL);
        piece_append(tests, piece_within(test, site->branch, site->caller->branch));
    }
    if (sites->len > 3)
        piece_append(tests, piece_case(member, NULL));
    if (otherwise || sites->len > 3)
        piece_append(tests, otherwise ? piece_goto(member, otherwise->label)
                                      : piece_jump(member, NODE_BREAK));
    return sites->len > 3 ? piece_switch(piece_text(member, "%s", point), tests) : tests;
}

bool member_may_fall_off(Member *self)
{
    if (piece_ends_in_jump(self->body))
        return false;
    g_autoptr(Arena) arena = arena_new();
    return self->has_hidden_jumps || flow_build(arena, self->body)->end->is_reachable;
}

Node *result_declaration(Member *member, const char *name)
{
    const Type *type = member->function->result;
    return piece_line(member, "%s%s;",
                      declarator_text(member->draft->arena, declarator_of_result(member), name),
                      type_takes_zero(member, type) && !type->is_enum ? " = 0" : "");
}

void site_share_result(const Site *site, const char *result)
{
    Local *destination = site->destination;
    if (destination && destination->is_temporary && !destination->is_saved &&
        !destination->is_addressed && destination->home == HOME_FUNCTION) {
        destination->home = HOME_NOWHERE;
        destination->reference = result;
    }
}
