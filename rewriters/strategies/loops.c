#include "rewriters/strategies/loops.h"

#include "rewriters/analysis/liveness.h"
#include "rewriters/lowering/homes.h"
#include "rewriters/shortcuts/accumulate.h"
#include "rewriters/shortcuts/tail.h"
#include "rewriters/strategies/parameters.h"
#include "rewriters/strategies/placement.h"
#include "rewriters/strategies/returns.h"
#include "rewriters/strategies/stack.h"

#include <string.h>

static Site *pushing_site(const Member *member)
{
    FOR_EACH (Site, site, member->sites)
        if (!site->is_tail)
            return site;
    return NULL;
}

static bool is_in_loop(const Node *node, bool or_switch)
{
    for (; node; node = node->parent)
        if (node_is_loop(node) || node_is_expression(node) ||
            (or_switch && node->kind == NODE_SWITCH))
            return true;
    return false;
}

static bool comes_after(const Node *node, const Node *statement)
{
    for (const Node *next = piece_next_statement(statement); next;
         next = piece_next_statement(next))
        if (node_is_inside(node, next))
            return true;
    return false;
}

bool member_fits_loops(const Member *self)
{
    const Site *push = pushing_site(self);
    if (self->owns_frame || self->opaque->len > 0 || self->has_hidden_jumps ||
        member_count_pushes(self) > 1)
        return false;
    FOR_EACH (const Site, site, self->sites)
        if (is_in_loop(site->statement, false) ||
            (push && site != push && comes_after(site->statement, push->statement)))
            return false;
    if (!push)
        return true;
    if (piece_block_of(push->statement) != self->body || !member_is_fully_known(self))
        return false;
    FOR_EACH_NODE (node, self->body) {
        if (node->kind == NODE_LABEL || (node->kind == NODE_RETURN && !piece_of(node)->site &&
                                         is_in_loop(node, !comes_after(node, push->statement))))
            return false;
    }
    FOR_EACH (const Local, local, self->locals)
        if (local->block == self->body &&
            (!symbol_is_local(local->symbol) || local->obstacles->len > 0))
            return false;
    return true;
}

static void continue_at_tail_calls(Member *member, const Node *last)
{
    FOR_EACH (const Site, site, member->sites) {
        if (!site->is_tail)
            continue;
        bool is_last = site->statement == last;
        Node *place = piece_vacate(site->statement);
        site_append_arguments(site, place);
        if (!is_last)
            piece_append(place, piece_jump(member, NODE_CONTINUE));
    }
}

static Node *accumulated_return(Member *member)
{
    Node *statement = piece_return(member, member_accumulated(member));
    piece_of(statement)->is_final = true;
    return statement;
}

static void emit_one_loop(Member *member)
{
    member_choose_homes(member, false);
    bool falls_off = member_may_fall_off(member);
    piece_open(member->body);
    if (member->accumulator) {
        GPtrArray *returns = member_returns_in(member, member->body);
        FOR_EACH (Node, statement, returns)
            piece_replace(statement, accumulated_return(member));
    }
    continue_at_tail_calls(member, piece_last_statement(member->body));
    if (falls_off)
        piece_append(member->body, piece_jump(member, NODE_BREAK));
    Node *body = member_begin_body(member, NULL);
    member_append_unused(member, false, body);
    piece_append(body, piece_forever(member->body));
    if (falls_off && strcmp(member->function->name, "main") == 0)
        piece_append(body, final_return(member, "0"));
    member_finish_body(member, body);
    member_replace_body(member, body);
}

/* The way up comes after the loop in which the function's own locals were declared. */
static void hoist_shared_locals(Member *member, const Site *push)
{
    FOR_EACH (Local, local, member->locals) {
        const Node *variable = local_first_declared(local)->variable;
        if (!variable || local->block != member->body || comes_after(variable, push->statement))
            continue;
        bool is_shared = local == push->destination || local->hidden_usage;
        for (Node *next = piece_next_statement(push->statement); next;
             next = piece_next_statement(next))
            is_shared |= piece_mentions(next, local);
        if (is_shared || !member->mixes_declarations)
            local_hoist(local);
    }
}

static void redirect_returns(Member *member, Node *loop, const char *result, NodeKind jump)
{
    const Node *last = jump == NODE_CONTINUE ? piece_last_statement(loop) : NULL;
    GPtrArray *returns = member_returns_in(member, loop);
    FOR_EACH (Node, statement, returns)
        return_redirect(statement, result, statement == last ? NULL : piece_jump(member, jump));
}

static void emit_two_loops(Member *member, Site *push)
{
    Draft *draft = member->draft;
    const char *result = member_returns_value(member) ? draft_local_name(draft, "result") : NULL;
    site_share_result(push, result);
    hoist_shared_locals(member, push);
    member_choose_homes(member, false);
    Stack stack = stack_plan(draft);
    stack.grows_once = true;
    GPtrArray *declarations = arena_list(draft->arena);
    stack_declare(&stack, declarations);
    if (result)
        g_ptr_array_add(declarations, result_declaration(member, result));

    piece_open(member->body);
    continue_at_tail_calls(member, NULL);
    Node *down = member->body, *up = piece_list(member, NODE_BLOCK, NULL);
    Node *call = piece_vacate(push->statement), *rest = piece_split_after(call);
    redirect_returns(member, down, result, NODE_BREAK);
    stack_append_push(&stack, push, call);
    site_append_arguments(push, call);
    piece_append(up, stack.has_fields
                         ? piece_line(member, "%s = `POP(%s);", draft->frame, draft->stack)
                         : piece_line(member, "(void)`POP(%s);", draft->stack));
    stack_append_resume(push, result, up);
    piece_append(up, rest);
    redirect_returns(member, up, result, NODE_CONTINUE);

    Node *body = member_begin_body(member, declarations);
    stack_append_start(&stack, body);
    piece_append(body, piece_line(member, "/* Down: the calls. */"));
    piece_append(body, piece_forever(down));
    piece_append(body, piece_line(member, "/* Up: the returns. */"));
    piece_append(body, piece_make(member, NODE_WHILE, "while (@) @",
                                  piece_text(member, "!`EMPTY(%s)", draft->stack), up, NULL));
    member->body = body;
    member_append_unused(member, false, body);
    piece_append(body, piece_line(member, "`FREE(%s);", draft->stack));
    if (result || member->accumulator)
        piece_append(body, result ? final_return(member, result) : accumulated_return(member));
    member_finish_body(member, body);
    member_replace_body(member, body);
}

void member_emit_loops(Member *self)
{
    Site *push = pushing_site(self);
    member_copy_fixed_parameters(self);
    if (push)
        emit_two_loops(self, push);
    else
        emit_one_loop(self);
}
