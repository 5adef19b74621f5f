#include "rewriters/passes.h"

#include "rewriters/analysis/effects.h"
#include "rewriters/analysis/escape.h"
#include "rewriters/analysis/liveness.h"
#include "rewriters/lowering/homes.h"
#include "rewriters/lowering/lifetimes.h"
#include "rewriters/lowering/lift.h"
#include "rewriters/shortcuts/accumulate.h"
#include "rewriters/shortcuts/guards.h"
#include "rewriters/shortcuts/maximum.h"
#include "rewriters/shortcuts/steps.h"
#include "rewriters/shortcuts/stored_result.h"
#include "rewriters/shortcuts/tail.h"
#include "rewriters/strategies/jumps.h"
#include "rewriters/strategies/loops.h"
#include "rewriters/strategies/merge.h"
#include "rewriters/strategies/parameters.h"
#include "rewriters/strategies/placement.h"
#include "rewriters/strategies/task.h"

/* The textbook style also takes apart blocks that hold no call, so any such array may need it. */
static bool needs_storage(const Member *member, const GPtrArray *calls)
{
    FOR_EACH (const Local, local, member->locals)
        if (member->draft->options->style == STYLE_TEXTBOOK && symbol_is_local(local->symbol) &&
            local->type->is_variably_modified)
            return true;
    return function_needs_storage(member->function, calls);
}

static Protocol choose_protocol(Draft *draft, const GPtrArray *calls, bool may_merge)
{
    FOR_EACH (const Call, call, calls)
        if (!g_hash_table_contains(draft->members_by_function, call->callee))
            return PROTOCOL_TASK;
    FOR_EACH (const Member, member, draft->members)
        if (member->function->is_variadic || needs_storage(member, calls))
            return PROTOCOL_TASK;
    return draft->members->len == 1 || (may_merge && draft_can_merge(draft)) ? PROTOCOL_LOOP
                                                                             : PROTOCOL_TASK;
}

static bool is_blocked(const Draft *draft)
{
    FOR_EACH (const Member, member, draft->members)
        if (member->refusal || member->distributions->len > 0)
            return true;
    return false;
}

static bool may_name_type(const Member *member, const Conditional *group)
{
    Tokens tokens = member->tokens;
    int end = tokens_find(tokens, group->span.end);
    for (int i = tokens_find(tokens, group->span.begin); i < end; i++) {
        Token token = tokens.items[i];
        if (tokens_is(tokens, i + 1, "("))
            i = tokens_closer(tokens, i + 1);
        else if (token.kind != TOKEN_DIRECTIVE && !macros_find_token(member->macros, token) &&
                 !token_is_any(token, "static extern inline __inline __inline__ _Noreturn"))
            return true;
    }
    return false;
}

static void lift(Member *member)
{
    const Node *body = member->function->body;
    piece_require_own_text(member->body);
    if (body->ends_in_macro)
        member_expand(member, source_invocation_at(member->source, body->span.end - 1)->span);
    /* A head that differs between configurations cannot be repeated. */
    FOR_EACH (const Branch, branch, member->opaque)
        if (branch->content.begin < body->span.begin &&
            (branch->content.begin > member->function->name_offset ||
             member->draft->members->len > 1 || may_name_type(member, branch->group)))
            member_exclude(member, branch);
    if (member_branch_at(member, body->span.end) != member->branch ||
        member_branch_at(member, body->span.begin) != member->branch)
        member_refuse(member, member->function->name_offset,
                      "its head and its body are under different #if branches; give each branch a "
                      "whole function");
    member_lower_cleanups(member);
    member_find_addressed(member);
    member_lift_calls(member);
}

static void find_residents(Member *member)
{
    Draft *draft = member->draft;
    member_mark_spine(member);
    member_lower_literals(member);
    member_lower_storage(member);
    member_find_residents(member);
    member->owns_frame |= draft_counts_calls(draft);
    if (draft->options->style == STYLE_TEXTBOOK)
        member_fill_frame(member);
    FOR_EACH (Site, site, member->sites)
        site->is_tail = draft->protocol == PROTOCOL_TASK && site->target->symbol->is_noreturn &&
                        !site->destination;
}

/* Returns the name of the one that spares the stack, if any does. */
static const char *take_shortcuts(Member *member)
{
    const Draft *draft = member->draft;
    if (member->owns_frame)
        return NULL;
    bool is_self = draft->protocol == PROTOCOL_LOOP && draft->members->len == 1 &&
                   member_is_fully_known(member);
    const char *name = is_self && (member_accumulate(member) || member_track_maximum(member))
                           ? "accumulator"
                           : NULL;
    member_find_tail_calls(member);
    if (!is_self || member_count_pushes(member) == 0)
        return name;
    if (member_store_results(member))
        return "stored result";
    member_read_steps(member);
    member_bring_guards_first(member);
    if (member->sites->len > 1 || member_calls_in_loop(member))
        member_test_guards_at_calls(member);
    return name;
}

static const char *emit(Draft *draft)
{
    Member *first = draft->members->pdata[0];
    bool is_textbook = draft->options->style == STYLE_TEXTBOOK;
    if (draft->protocol == PROTOCOL_TASK) {
        draft_emit_task(draft);
        return is_textbook ? "resumable textbook loops" : "resumable functions";
    }
    if (draft->members->len == 1 && !first->after_guards && !first->depth &&
        member_fits_loops(first)) {
        member_emit_loops(first);
        return draft->frame_size ? "a loop down and a loop up" : "loop";
    }
    draft_emit_jumps(draft);
    return is_textbook ? "textbook loop" : draft->frame_size ? "explicit stack" : "loop";
}

static void for_each_member(Draft *draft, void (*pass)(Member *))
{
    FOR_EACH (Member, member, draft->members) {
        draft_enter_scope(draft, member);
        pass(member);
    }
    draft_enter_scope(draft, NULL);
}

/* Fills Site.saved as it would be with no shortcut, and leaves the locals where they are. */
static void note_lasting(Member *member)
{
    Local *before = ARENA_NEW(member->draft->arena, Local, member->locals->len);
    FOR_EACH (const Local, local, member->locals)
        before[local_index] = *local;
    member_find_residents(member);
    member_find_saved(member);
    FOR_EACH (Local, local, member->locals) {
        FOR_EACH (Site, site, member->sites)
            if (local->home == HOME_FRAME && span_holds(local->scope, site->offset))
                g_ptr_array_add(site->saved, local);
        *local = before[local_index];
    }
}

static void write_lifted(Member *member)
{
    note_lasting(member);
    member_choose_homes(member, false);
    Node *body = member_begin_body(member, NULL);
    piece_append(body, member_take_statements(member));
    member_finish_body(member, body);
    member_replace_body(member, body);
}

const char *draft_run_passes(Draft *self, const GPtrArray *calls, bool may_merge)
{
    self->protocol = choose_protocol(self, calls, may_merge);
    bool is_loop = self->protocol == PROTOCOL_LOOP;
    self->stack = draft_local_name(self, is_loop ? "stack" : "task");
    self->link = is_loop ? NULL : draft_local_name(self, "link");
    for_each_member(self, member_free_type_names);
    if (is_loop && self->members->len > 1 && self->options->style != STYLE_LIFTED)
        draft_unify_names(self);
    for_each_member(self, lift);
    if (is_blocked(self))
        return NULL;
    if (self->options->style == STYLE_LIFTED) {
        if (is_loop)
            draft_find_constants(self);
        for_each_member(self, write_lifted);
        return "lifted calls";
    }
    for_each_member(self, find_residents);
    if (is_loop)
        draft_find_constants(self);
    const char *shortcut = NULL;
    FOR_EACH (Member, member, self->members) {
        draft_enter_scope(self, member);
        shortcut = take_shortcuts(member);
        if (is_loop)
            member_order_arguments(member);
        member_find_saved(member);
        member_save_depth(member);
        member_choose_steps(member);
    }
    draft_enter_scope(self, NULL);
    for_each_member(self, member_declare_compared);
    const char *strategy = emit(self);
    return shortcut ? arena_format(self->arena, "%s with %s", strategy, shortcut) : strategy;
}
