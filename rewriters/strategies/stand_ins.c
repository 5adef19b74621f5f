/* Other definitions are found among the tokens of inactive branches. One whose head is spelled
 * differently may have other types than its callers now pass, so it gets an #error. */
#include "rewriters/strategies/stand_ins.h"

#include "rewriters/strategies/placement.h"

#include <string.h>

/* Site: the calls of the member that other flags may compile without it. */
static GPtrArray *outside_calls(const Member *self)
{
    GPtrArray *sites = arena_list(self->draft->arena);
    FOR_EACH (const Member, caller, self->draft->members)
        FOR_EACH (Site, site, caller->sites)
            if (site->callee == self && !branch_is_within(site->branch, self->branch))
                g_ptr_array_add(sites, site);
    return sites;
}

/* `text`, for `branch`, under the condition that one of `sites` is compiled. Another file's
 * conditions may mean something else here. */
static Node *where_called(Member *self, const GPtrArray *sites, const Branch *branch, Node *text)
{
    Arena *arena = self->draft->arena;
    GString *test = arena_string(arena);
    FOR_EACH (const Site, site, sites) {
        const char *condition = branch_condition(site->branch, branch, arena);
        if (!condition || site->caller->source != self->source)
            return text;
        condition = arena_format(arena, "(%s)", condition);
        if (!strstr(test->str, condition))
            g_string_append_printf(test, "%s%s", test->len ? " || " : "", condition);
    }
    return piece_make(self, NODE_OTHER, arena_format(arena, "#if %s\n@\n#endif", test->str), text,
                      NULL);
}

static bool is_parameter_name(const Member *self, Token token)
{
    for (uint32_t i = 0; i < self->function->parameter_count; i++)
        if (member_parameter(self, i)->symbol->place.offset == token.span.begin)
            return true;
    return false;
}

/* `name` is the index of the function's name among `others`. */
static bool has_same_head(const Member *self, Tokens others, int name)
{
    int first = name - tokens_find(self->tokens, self->function->name_offset);
    for (int i = 0; i <= tokens_find(self->tokens, self->function->body->span.begin); i++) {
        Token own = tokens_at(self->tokens, i), other = tokens_at(others, first + i);
        if (!is_parameter_name(self, own) && !token_is(other, token_text(own, self->draft->arena)))
            return false;
    }
    return tokens_at(others, first - 1).kind != TOKEN_WORD;
}

static void write_in_branch(Member *self, Glue *glue, const GPtrArray *sites,
                            const Branch *inactive)
{
    Span span = inactive->content;
    const char *name = self->function->name, *text = self->source->text;
    if (!g_strstr_len(text + span.begin, span.end - span.begin, name))
        return;
    Tokens tokens = tokens_read(self->draft->arena, text, span);
    for (int i = 0; i < tokens.count; i++) {
        if (!token_is(tokens.items[i], name) || !tokens_is(tokens, i + 1, "(") ||
            !tokens_is(tokens, tokens_closer(tokens, i + 1) + 1, "{"))
            continue;
        const Branch *branch = member_branch_at(self, tokens.items[i].span.begin);
        Token end = tokens_at(tokens, tokens_closer(tokens, tokens_closer(tokens, i + 1) + 1));
        if (branch->is_dead || end.kind == TOKEN_END || !span_covers(branch->content, end.span))
            continue;
        bool can_forward = has_same_head(self, tokens, i) && !self->function->is_variadic &&
                           !self->overflow_function;
        /* If only another file misses the step, the linker says so. */
        if (!can_forward && g_hash_table_contains(glue->exported, self))
            continue;
        Node *step = can_forward ? glue_stand_in(glue, self) : member_flags_error(self);
        member_insert_at(self, end.span.end, where_called(self, sites, branch, step));
    }
}

void member_write_stand_ins(Member *self, Glue *glue)
{
    const GPtrArray *sites = self->branch ? outside_calls(self) : NULL;
    if (!sites || sites->len == 0)
        return;
    FOR_EACH (const Conditional, group, self->directives->conditionals)
        if (branch_is_active(group->parent, NULL))
            FOR_EACH (const Branch, branch, group->branches)
                if (!branch->is_taken)
                    write_in_branch(self, glue, sites, branch);
}

void site_guard_against_macro(const Site *self, Node *above)
{
    Member *caller = self->caller;
    const char *name = self->target->name;
    if (!self->callee || branch_is_within(self->branch, self->callee->branch) ||
        !macros_find(caller->macros, name) ||
        g_hash_table_contains(caller->function->unit->macros, name))
        return;
    Node *guard = piece_make(caller, NODE_OTHER,
                             arena_format(caller->draft->arena, "#ifdef %s\n@\n#endif", name),
                             member_flags_error(caller), NULL);
    piece_append(above, piece_within(guard, self->branch, caller->branch));
}
