#include "rewriters/strategies/jumps.h"

#include "rewriters/lowering/declarator.h"
#include "rewriters/lowering/homes.h"
#include "rewriters/shortcuts/accumulate.h"
#include "rewriters/shortcuts/held.h"
#include "rewriters/shortcuts/tail.h"
#include "rewriters/strategies/frames.h"
#include "rewriters/strategies/merge.h"
#include "rewriters/strategies/parameters.h"
#include "rewriters/strategies/placement.h"
#include "rewriters/strategies/policy.h"
#include "rewriters/strategies/returns.h"
#include "rewriters/strategies/stack.h"
#include "rewriters/strategies/textbook.h"

#include <string.h>

typedef struct Jumps {
    Draft *draft;
    Stack stack;
    bool has_stack, is_merged, is_textbook;
    const char *descend; /* the label after the base cases */
    const char *done;
    Held *held;
    Textbook *textbook;
} Jumps;

static const char *label_for(const Jumps *self, const Member *member, const char *event)
{
    Draft *draft = self->draft;
    return draft_local_name(
        draft, self->is_merged ? arena_format(draft->arena, "%s_%s", event, member->function->name)
                               : event);
}

/* Members with one result type share a variable. */
static void name_results(Jumps *self, GPtrArray *declarations)
{
    Draft *draft = self->draft;
    bool has_one_type = members_share_result_type(draft);
    FOR_EACH (Member, member, draft->members) {
        if (!member_returns_value(member) || !self->has_stack)
            continue;
        FOR_EACH (Member, other, draft->members)
            if (other->result_name && members_return_alike(other, member))
                member->result_name = other->result_name;
        if (member->result_name)
            continue;
        member->result_name = draft_local_name(
            draft, has_one_type ? "result"
                                : arena_format(draft->arena, "%s_value", member->function->name));
        g_ptr_array_add(declarations, result_declaration(member, member->result_name));
    }
}

static void lower_site(const Jumps *self, const Site *site)
{
    Member *caller = site->caller;
    Node *out = piece_vacate(site->statement);
    held_append_call(self->held, site, out);
    if (site_pushes(site))
        stack_append_push(&self->stack, site, out);
    else if (caller->owns_frame)
        piece_append(out, piece_line(caller, "(void)`POP(%s);", self->draft->stack));
    site_append_arguments(site, out);
    piece_append(out, piece_goto(caller, site->skips_guards ? self->descend : site->callee->enter));
    if (site->is_tail)
        return;
    piece_append(out, textbook_label(
                          caller, site->label, site->offset,
                          arena_format(self->draft->arena, "%s has returned", site->target->name)));
    if (site->is_held)
        held_append_restores(self->held, site, out);
    stack_append_resume(site, site->callee->result_name, out);
    if (self->is_merged && !caller->owns_frame && self->draft->has_owned_frames)
        piece_append(out, piece_line(caller, "(void)`POP(%s);", self->draft->stack));
}

/* The calls that a return from `member` can resume: its own, and those that reach it by tail calls.
 */
static GPtrArray *calls_resumed_by(const Jumps *self, Member *member)
{
    Arena *arena = self->draft->arena;
    GPtrArray *callees = arena_list(arena), *calls = arena_list(arena);
    g_ptr_array_add(callees, member);
    FOR_EACH (const Member, callee, callees)
        FOR_EACH (Member, caller, self->draft->members)
            FOR_EACH (const Site, site, caller->sites)
                if (site->is_tail && site->callee == callee &&
                    !g_ptr_array_find(callees, caller, NULL))
                    g_ptr_array_add(callees, caller);
    FOR_EACH (Site, site, self->stack.pushes)
        if (g_ptr_array_find(callees, site->callee, NULL))
            g_ptr_array_add(calls, site);
    return calls;
}

static Node *jump_to_caller(const Jumps *self, Member *member, const GPtrArray *calls)
{
    Draft *draft = self->draft;
    const char *resume = arena_format(draft->arena, "%s->%s", draft->frame, self->stack.resume);
    return self->is_textbook ? textbook_jump(self->textbook, member, resume)
                             : resume_dispatch(member, resume, calls);
}

static void append_return_path(const Jumps *self, Member *member, const char *unmade, Node *out)
{
    Draft *draft = self->draft;
    if (member->owns_frame)
        piece_append(out, piece_line(member, "(void)`POP(%s);", draft->stack));
    if (unmade)
        piece_append(out, textbook_label(member, unmade, 0, "the caller goes on"));
    held_append_returns(self->held, member, out);
    GPtrArray *calls = calls_resumed_by(self, member);
    if (calls->len > 0) {
        Node *resume = piece_list(member, NODE_BLOCK, NULL);
        if (self->stack.has_fields)
            piece_append(resume, piece_line(member, "%s = `%s(%s);", draft->frame,
                                            draft->has_owned_frames ? "TOP" : "POP", draft->stack));
        else if (!member->owns_frame)
            piece_append(resume, piece_line(member, "(void)`POP(%s);", draft->stack));
        piece_append(resume, jump_to_caller(self, member, calls));
        piece_append(out, piece_if(piece_text(member, "!`EMPTY(%s)", draft->stack), resume, NULL));
    }
    if (self->is_merged)
        merge_append_result(member, out);
    if (self->done)
        piece_append(out, piece_goto(member, self->done));
}

/* Returns the label for a call that is not made, if there can be one. */
static const char *append_entry(const Jumps *self, Member *member, Node *out)
{
    Draft *draft = self->draft;
    policy_define_overflow(member, "static ");
    const char *value = policy_overflow_value(member), *unmade = NULL;
    if (value) {
        unmade = label_for(self, member, "overflowed");
        Node *yield = piece_list(member, NODE_BLOCK, NULL);
        if (member->result_name)
            piece_append(yield, policy_checked(piece_assign(
                                    piece_text(member, "%s", member->result_name),
                                    piece_text(member, "%s", value), member->function->result)));
        else
            piece_append(yield, policy_checked(piece_line(member, "(void)(%s);", value)));
        piece_append(yield, piece_goto(member, unmade));
        piece_append(out, piece_if(piece_text(member, "`FULL(%s)", draft->stack), yield, NULL));
    }
    if (member->owns_frame && self->stack.has_fields)
        piece_append(out, piece_line(member, "%s = `PUSH(%s);", draft->frame, draft->stack));
    else if (member->owns_frame)
        piece_append(out, piece_line(member, "(void)`PUSH(%s);", draft->stack));
    frame_append_parameters(member, out);
    return unmade;
}

static bool is_entered_by_jump(const Member *member, bool always)
{
    FOR_EACH (const Site, site, member->sites)
        if (!site->skips_guards && (!always || site->branch == member->branch))
            return true;
    return false;
}

static void finish_without_stack(Member *member)
{
    if (member->accumulator) {
        GPtrArray *returns = member_returns_in(member, member->body);
        FOR_EACH (Node, statement, returns)
            piece_replace(statement, piece_return(member, member_accumulated(member)));
    }
}

static Node *lower_member(const Jumps *self, Member *member)
{
    Draft *draft = self->draft;
    bool falls_off = member_may_fall_off(member);
    piece_open(member->body);
    if (member->after_guards) {
        Node *guard = member->after_guards, *place = piece_vacate(guard);
        piece_append(place, guard);
        piece_append(place, piece_label(member, self->descend));
    }
    FOR_EACH (const Site, site, member->sites)
        lower_site(self, site);
    if (falls_off && strcmp(member->function->name, "main") == 0)
        piece_append(member->body, piece_return(member, piece_integer(member, 0)));
    const char *leave = label_for(self, member, "leave");
    bool is_left_by_jump =
        self->has_stack && member_redirect_returns(member, member->result_name, leave);
    if (!self->has_stack)
        finish_without_stack(member);

    Node *out = piece_list(member, self->is_merged ? NODE_BLOCK : NODE_SEQUENCE, NULL);
    if (self->is_merged && !self->is_textbook)
        member_append_own_declarations(member, out);
    const char *unmade = append_entry(self, member, out);
    piece_append(out, member_take_statements(member));
    if (is_left_by_jump || self->is_textbook)
        piece_append(out, textbook_label(member, leave, 0, "the call returns"));
    if (self->has_stack)
        append_return_path(self, member, unmade, out);
    else if (self->is_merged && falls_off)
        piece_append(out, piece_goto(member, draft_done_label(draft)));
    return self->is_merged ? member_keep_function_name(member, out) : out;
}

static void append_members(const Jumps *self, Node *out)
{
    FOR_EACH (Member, member, self->draft->members) {
        Node *statements = lower_member(self, member);
        bool is_entered = self->is_merged || self->is_textbook || is_entered_by_jump(member, false);
        /* Under other flags the label might be unused, and draw a warning. */
        if (!self->is_merged && !self->is_textbook && is_entered &&
            !is_entered_by_jump(member, true))
            piece_append(out, piece_goto(member, member->enter));
        if (self->is_merged && !self->is_textbook)
            piece_append(out, piece_line(member, "\n"));
        if (is_entered)
            piece_append(out, textbook_label(member, member->enter, member->function->name_offset,
                                             arena_format(self->draft->arena, "a call of %s begins",
                                                          member->function->name)));
        piece_append(out, statements);
    }
}

static void prepare(Jumps *self, GPtrArray *results)
{
    Draft *draft = self->draft;
    FOR_EACH (Member, member, draft->members) {
        self->has_stack |= member->owns_frame || member_count_pushes(member) > 0;
        draft->has_owned_frames |= member->owns_frame;
        member->enter = label_for(self, member, "enter");
        if (member->after_guards)
            self->descend = draft_local_name(draft, "descend");
        if (self->is_merged)
            member->frame_part = arena_format(draft->arena, "in_%s.", member->function->name);
    }
    name_results(self, results);
    FOR_EACH (Member, member, draft->members) {
        FOR_EACH (const Site, site, member->sites)
            if (!self->is_textbook)
                site_share_result(site, site->callee->result_name);
        if (!self->is_merged)
            member_copy_fixed_parameters(member);
        member_choose_homes(member, true);
        frame_share_fields(member);
    }
    if (self->has_stack && self->is_merged && draft->options->allocator_context)
        draft->context = draft_local_name(draft, "context");
    if (self->has_stack && (self->is_merged || self->is_textbook))
        self->done = draft_done_label(draft);
}

void draft_emit_jumps(Draft *draft)
{
    Member *first = draft->members->pdata[0];
    Jumps self = {draft, .is_merged = draft->members->len > 1,
                  .is_textbook = draft->options->style == STYLE_TEXTBOOK};
    GPtrArray *results = arena_list(draft->arena), *declarations = arena_list(draft->arena);
    prepare(&self, results);
    self.held = draft_hold_calls(draft, results);
    self.stack = stack_plan(draft);
    GPtrArray *labels = arena_list(draft->arena);
    FOR_EACH (const Site, site, self.stack.pushes)
        g_ptr_array_add(labels, (void *)site->label);
    if (self.is_textbook)
        self.textbook = textbook_new(first, labels);
    else if (self.stack.resume && self.has_stack)
        g_ptr_array_add(declarations, labels_enumeration(first, "", labels));
    if (self.has_stack)
        stack_declare(&self.stack, declarations);
    g_ptr_array_extend(declarations, results, NULL, NULL);
    Merge *merge = self.is_merged ? merge_new(draft, declarations) : NULL;

    Node *statements =
        piece_list(first, NODE_SEQUENCE, merge ? merge_entry_dispatch(merge) : NULL, NULL);
    append_members(&self, statements);
    if (self.is_textbook)
        statements = textbook_flatten(self.textbook, statements, self.done, declarations);
    else if (draft->done)
        piece_append(statements, piece_label(first, draft->done));

    Node *body = member_begin_body(first, declarations);
    if (self.has_stack)
        stack_append_start(&self.stack, body);
    FOR_EACH (Member, member, draft->members) {
        member_append_unused(member, self.is_merged, body);
        FOR_EACH (const Function, helper, member->orphans)
            if (!helper->symbol->is_external)
                piece_append(body, piece_line(member, "(void)%s; /* it may have no other use */",
                                              helper->name));
        if (self.is_merged)
            member_append_entry_use(member, body);
    }
    piece_append(body, statements);
    if (self.has_stack)
        piece_append(body, piece_line(first, "`FREE(%s);", draft->stack));
    if (merge) {
        merge_finish(merge, body);
        return;
    }
    if (self.has_stack && first->accumulator)
        piece_append(body, piece_return(first, member_accumulated(first)));
    else if (first->result_name)
        piece_append(body, final_return(first, first->result_name));
    if (first->function->symbol->is_noreturn)
        piece_append(body, piece_forever(piece_list(first, NODE_BLOCK, NULL)));
    member_finish_body(first, body);
    member_replace_body(first, body);
}
