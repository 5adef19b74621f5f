#include "rewriters/strategies/task.h"

#include "rewriters/draft/printer.h"
#include "rewriters/lowering/declarator.h"
#include "rewriters/lowering/homes.h"
#include "rewriters/shortcuts/tail.h"
#include "rewriters/strategies/cuts.h"
#include "rewriters/strategies/frames.h"
#include "rewriters/strategies/parameters.h"
#include "rewriters/strategies/placement.h"
#include "rewriters/strategies/policy.h"
#include "rewriters/strategies/returns.h"
#include "rewriters/strategies/stand_ins.h"
#include "rewriters/strategies/task_glue.h"
#include "rewriters/strategies/textbook.h"

#include <string.h>

enum { LINK_SIZE = 32, FIRST_SIZE = 512, REENTERED_FIRST_SIZE = 16 };

/* With a capacity: the bytes per call that are set aside for storage of variable size. */
enum { STORAGE_SIZE = 256 };

/* One member while its step is written. */
typedef struct StepText {
    Glue *glue;
    Member *member;
    GPtrArray *declarations, *pauses;
    Node *above;
    const char *frame_type, *sites, *resumer, *dummy;
} StepText;

/* Results that are used at once need only one variable, and one field, of each type. */
static void share_destinations(Member *member)
{
    GHashTable *by_type = arena_map_by_name(member->draft->arena);
    FOR_EACH (Site, site, member->sites) {
        Local *destination = site->destination;
        if (!destination || !destination->is_temporary || destination->is_saved ||
            destination->is_addressed || destination->home != HOME_FUNCTION ||
            !destination->type->identity || local_branch(destination) != member->branch)
            continue;
        Local *shared = g_hash_table_lookup(by_type, destination->type->identity);
        if (!shared)
            g_hash_table_insert(by_type, (void *)destination->type->identity, destination);
        else if (shared != destination && locals_are_declared_alike(shared, destination))
            destination->alias = shared;
    }
    FOR_EACH (Site, site, member->sites) {
        if (site->destination && site->destination->alias) {
            site->destination->home = HOME_NOWHERE;
            site->destination = site->destination->alias;
        }
        if (site->destination && !site->is_tail)
            site->destination->is_saved = true;
    }
}

static Node *paused_return(StepText *self)
{
    Member *member = self->member;
    if (member_returns_value(member) && !self->dummy)
        self->dummy = dummy_value(member, member->function->result, declarator_of_result(member),
                                  self->declarations);
    return final_return(member, self->dummy);
}

static Node *new_frame(const StepText *self, bool may_fail)
{
    Member *member = self->member;
    Draft *draft = member->draft;
    return piece_line(member, "%s = (%s *)`%s(%s, sizeof *%s, %zu, %d);", draft->frame,
                      self->frame_type,
                      draft_counts_calls(draft) ? "new_counted"
                      : member->owns_frame      ? "enter"
                                                : "new",
                      draft->stack, draft->frame, frame_alignment(member), may_fail);
}

static Node *release_frame(Member *member)
{
    Draft *draft = member->draft;
    const char *link =
        arena_format(draft->arena, "%s, &%s->%s", draft->stack, draft->frame, draft->link);
    if (member->owns_frame && !draft_counts_calls(draft))
        return piece_line(member, "`leave(%s, sizeof *%s);", link, draft->frame);
    return piece_line(member, "`%s(%s);", draft_counts_calls(draft) ? "RELEASE_COUNTED" : "release",
                      link);
}

static Node *pause_and_resume(StepText *self, const Site *site)
{
    Member *member = self->member;
    Draft *draft = member->draft;
    const Local *destination = site->destination;
    const char *result = destination ? frame_field_text(member, destination->field) : NULL;
    Node *out =
        piece_list(member, NODE_BLOCK, member->owns_frame ? NULL : new_frame(self, false), NULL);
    frame_append_saves(site, out);
    piece_append(out, piece_line(member, "`pause(%s, &%s->%s, `SITE(%s[%s]), %s%s);", draft->stack,
                                 draft->frame, draft->link, self->sites,
                                 draft_constant(draft, site->label), result ? "(void *)&" : "",
                                 result ? result : "0"));
    piece_append(out, paused_return(self));
    piece_append(out,
                 textbook_label(member, site->label, site->offset,
                                arena_format(draft->arena, "%s has returned", site->target->name)));
    frame_append_restores(site, out);
    if (destination && destination->home != HOME_FRAME)
        piece_append(out, piece_copy(member, destination->name, result, destination->type));
    if (!member->owns_frame)
        piece_append(out, release_frame(member));
    return piece_if(piece_text(member, "`PAUSED(%s)", draft->stack), out, NULL);
}

static void lower_site(StepText *self, const Site *site)
{
    Member *member = self->member;
    GString *pattern = g_string_append(arena_string(member->draft->arena),
                                       glue_call_start(self->glue, site, self->above));
    site_guard_against_macro(site, self->above);
    Node *out = piece_vacate(site->statement), *call = piece_make(member, NODE_CALL, NULL, NULL);
    for (uint32_t i = 1; i < site->call->count; i++) {
        g_string_append(pattern, ", @");
        piece_append(call, site->call->children[i]);
    }
    piece_of(call)->pattern = g_string_append_c(pattern, ')')->str;
    if (site->is_tail && member_returns_value(member) && !site->target->symbol->is_noreturn) {
        piece_append(out, piece_return(member, call));
        return;
    }
    piece_append(out, site->destination ? piece_assign(piece_name(site->destination), call,
                                                       site->destination->type)
                                        : piece_statement(call));
    piece_append(out, site->is_tail ? paused_return(self) : pause_and_resume(self, site));
}

/* The step gets the arguments as a list that its caller has started. */
static void take_argument_list(const StepText *self)
{
    Member *member = self->member;
    g_autoptr(GPtrArray) starts = g_ptr_array_new();
    FOR_EACH_NODE (node, member->body) {
        const Symbol *callee = node->kind == NODE_CALL ? node_callee(node) : NULL;
        if (callee && g_str_has_suffix(callee->name, "va_start") && piece_local(node->children[1]))
            g_ptr_array_add(starts, node);
    }
    const char *copy = macros_find(member->macros, "va_copy") ? "va_copy" : "__builtin_va_copy";
    FOR_EACH (Node, start, starts)
        piece_replace(start, piece_text(member, "%s(%s, *%s)", copy,
                                        local_reference(piece_local(start->children[1])),
                                        self->glue->arguments));
    g_ptr_array_add(member->setup, piece_line(member, "(void)%s;", self->glue->arguments));
}

static void declare_frame(StepText *self, Node *fields)
{
    Member *member = self->member;
    Draft *draft = member->draft;
    Arena *arena = draft->arena;
    g_ptr_array_add(self->declarations,
                    piece_make(member, NODE_OTHER,
                               arena_format(arena, "%1$s {\n\t@\n} *%2$s = (%1$s *)%3$s;",
                                            self->frame_type, draft->frame, self->glue->resumed),
                               fields, NULL));
    if (self->pauses->len == 0)
        return;
    GPtrArray *entries = arena_list(arena);
    FOR_EACH (const Site, site, self->pauses)
        g_ptr_array_add(entries, arena_format(arena, "{{%s, %s}, %s}", site_description(site),
                                              draft_constant(draft, site->label), self->resumer));
    g_ptr_array_add(self->declarations,
                    braced_list(member,
                                arena_format(arena, "static const struct %s_site %s[] =",
                                             self->glue->cycle, self->sites),
                                "", entries));
}

static void append_start(StepText *self, const Textbook *textbook, Node *out)
{
    Member *member = self->member;
    Draft *draft = member->draft;
    const char *point =
        arena_format(draft->arena, "`RESUME_POINT(%s->%s)", draft->frame, draft->link);
    if (self->pauses->len > 0) {
        Node *jump = textbook ? textbook_jump(textbook, member, point)
                              : resume_dispatch(member, point, self->pauses);
        piece_append(out, piece_if(piece_text(member, "%s", draft->frame),
                                   piece_list(member, NODE_BLOCK, jump, NULL), NULL));
        bool is_always_used = false;
        FOR_EACH (const Site, site, self->pauses)
            is_always_used |= site->branch == member->branch;
        if (!is_always_used)
            piece_append(out, piece_line(member, "(void)%s;", self->sites));
    }
    const char *yielded = policy_overflow_value(member);
    if (member->owns_frame)
        piece_append(out, new_frame(self, yielded != NULL));
    if (yielded)
        piece_append(out,
                     piece_if(piece_text(member, "!%s", draft->frame),
                              policy_overflow_return(member, yielded, member_returns_value(member)),
                              NULL));
    frame_append_parameters(member, out);
    piece_append_all(out, member->setup);
}

static void append_statements(StepText *self, Node *out)
{
    Member *member = self->member;
    Draft *draft = member->draft;
    bool falls_off = member_may_fall_off(member);
    piece_open(member->body);
    if (falls_off && strcmp(member->function->name, "main") == 0)
        piece_append(member->body, piece_return(member, piece_integer(member, 0)));
    FOR_EACH (const Site, site, member->sites)
        lower_site(self, site);
    const char *leave = draft_local_name(draft, "leave");
    if (member->owns_frame && member_returns_value(member)) {
        member->result_name = draft_local_name(draft, "result");
        g_ptr_array_add(self->declarations, result_declaration(member, member->result_name));
    }
    bool is_left_by_jump =
        member->owns_frame && member_redirect_returns(member, member->result_name, leave);
    piece_append(out, member_take_statements(member));
    if (is_left_by_jump)
        piece_append(out, textbook_label(member, leave, 0, "the call returns"));
    if (member->owns_frame)
        piece_append(out, release_frame(member));
}

static void write_member(Glue *glue, Member *member, Node *fields)
{
    Draft *draft = glue->draft;
    Arena *arena = draft->arena;
    StepText self = {glue,
                     member,
                     arena_list(arena),
                     arena_list(arena),
                     piece_list(member, NODE_SEQUENCE, NULL),
                     arena_format(arena, "struct %s",
                                  draft_local_name(draft, arena_format(arena, "%s_frame",
                                                                       member->function->name))),
                     draft_local_name(draft, "sites"),
                     NULL,
                     NULL};
    GPtrArray *labels = arena_list(arena);
    FOR_EACH (Site, site, member->sites) {
        if (!site->is_tail) {
            g_ptr_array_add(self.pauses, site);
            g_ptr_array_add(labels, (void *)site->label);
        }
    }
    bool is_textbook = draft->options->style == STYLE_TEXTBOOK;
    Textbook *textbook = is_textbook ? textbook_new(member, labels) : NULL;
    if (labels->len > 0) {
        self.resumer =
            draft_global_name(draft, arena_format(arena, "%s_resume", member->function->name));
        if (!is_textbook)
            g_ptr_array_add(self.declarations, labels_enumeration(member, "", labels));
    }
    if (member->function->is_variadic)
        take_argument_list(&self);
    Node *statements = piece_list(member, NODE_SEQUENCE, NULL);
    if (labels->len > 0 || member->owns_frame)
        declare_frame(&self, fields);
    else
        piece_append(statements, piece_line(member, "(void)%s;", glue->resumed));
    member_append_unused(member, true, statements);
    append_start(&self, textbook, statements);
    append_statements(&self, statements);
    if (textbook)
        statements = textbook_flatten(textbook, statements, draft_local_name(draft, "done"),
                                      self.declarations);
    Node *body = member_begin_body(member, self.declarations);
    member_append_entry_use(member, body);
    piece_append(body, statements);
    if (member->result_name)
        piece_append(body, final_return(member, member->result_name));
    member_finish_body(member, body);

    if (self.resumer)
        piece_append(self.above, piece_line(member, "%s;", glue_runner_head(glue, self.resumer)));
    glue_write_entry(glue, member, self.above);
    member_insert_after(
        member,
        member_keep_function_name(member, function_definition(glue_step_head(glue, member), body)));
    if (self.resumer)
        member_insert_after(member, glue_resumer(glue, member, self.resumer));
    if (member->function->is_variadic)
        member_insert_after(member, glue_variadic_step(glue, member));
    member_write_stand_ins(member, glue);
}

static bool has_storage(const Member *member)
{
    FOR_EACH (const Symbol, variable, member->function->variables)
        if (variable->kind == SYMBOL_AUTOMATIC && variable->type->is_variably_modified)
            return true;
    return g_hash_table_contains(member->words, "alloca") ||
           g_hash_table_contains(member->words, "__builtin_alloca");
}

/* Room for `count` frames with their padding, and for the arguments of a call that is put off. */
static size_t size_for_calls(const Draft *draft, size_t count)
{
    size_t spare = 0, record = 0;
    FOR_EACH (const Member, member, draft->members) {
        spare = MAX(spare, 2 * frame_alignment(member) + (has_storage(member) ? STORAGE_SIZE : 0));
        FOR_EACH (const Site, site, member->sites) {
            size_t size = 0;
            for (uint32_t i = 1; i < site->call->count; i++) {
                const Type *type = site->call->children[i]->converted;
                size += type->size + 2 * type->alignment;
            }
            record = MAX(record, size);
        }
    }
    return count * (draft->frame_size + spare) + record + FIRST_SIZE;
}

static size_t first_size(const Draft *draft)
{
    if (draft->options->capacity)
        return size_for_calls(draft, draft->options->capacity);
    return draft->is_reentered && !draft->is_large ? REENTERED_FIRST_SIZE : FIRST_SIZE;
}

void draft_emit_task(Draft *self)
{
    draft_choose_cuts(self);
    GPtrArray *fields = arena_list(self->arena);
    FOR_EACH (Member, member, self->members) {
        draft_enter_scope(self, member);
        share_destinations(member);
        member_choose_homes(member, member_count_pushes(member) > 0 || member->owns_frame);
        g_ptr_array_add(
            fields, frame_fields(member, arena_format(self->arena, "struct `link %s;", self->link),
                                 LINK_SIZE));
    }
    draft_enter_scope(self, NULL);
    Glue glue = glue_new(self);
    glue.first_size = first_size(self);
    for (guint i = 0; i < self->members->len; i++) {
        draft_enter_scope(self, self->members->pdata[i]);
        write_member(&glue, self->members->pdata[i], fields->pdata[i]);
    }
}
