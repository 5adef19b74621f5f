#include "rewriters/strategies/merge.h"

#include "rewriters/lowering/declarator.h"
#include "rewriters/strategies/parameters.h"
#include "rewriters/strategies/placement.h"
#include "rewriters/strategies/policy.h"
#include "rewriters/strategies/stack.h"

#include <string.h>

/* Past these, one function compiles slowly, and one frame size wastes memory. */
enum { MAX_MERGED_MEMBERS = 12, MAX_MERGED_BYTES = 48 * 1024, MAX_SHARED_VARIABLE = 512 };

struct Merge {
    Draft *draft;
    const char *name, *entry, *entry_type, *results_type;
    GPtrArray *parameters; /* Local: one of each name */
    GPtrArray *starts;     /* the enumerator of each member */
};

static bool changes_meaning(const Member *member, const Directive *directive)
{
    if (word_is_any(directive->name, "include pragma line"))
        return true;
    if (!word_is_any(directive->name, "define undef"))
        return false;
    Lexer lexer = lexer_over(member->source->text, directive->operands);
    const char *name = token_text(lexer_next_code(&lexer), member->draft->arena);
    GHashTableIter words;
    void *word;
    /* The name of a macro that is undefined may be pasted together. */
    for (g_hash_table_iter_init(&words, member->words);
         directive->name[0] == 'u' && g_hash_table_iter_next(&words, &word, NULL);)
        if (g_str_has_prefix(name, word) || g_str_has_suffix(name, word))
            return true;
    return g_hash_table_contains(member->words, name);
}

static bool is_known_at(const Member *first, const Type *type)
{
    const char *text = type->declarator.before;
    if (!text || type->is_variably_modified)
        return false;
    Arena *arena = first->draft->arena;
    Tokens tokens = tokens_of(arena, arena_format(arena, "%s%s", text, type->declarator.after));
    for (int i = 0; i < tokens.count; i++) {
        const Place *place =
            g_hash_table_lookup(first->function->unit->names, token_text(tokens.items[i], arena));
        if (place && place->source == first->source && place->offset >= first->function->span.begin)
            return false;
    }
    return true;
}

static bool fits(const Member *member, const Member *first, const Member *last)
{
    const Function *function = member->function;
    if (member->source != first->source || member->branch != first->branch ||
        !is_known_at(first, function->result) || member_own_attributes(member))
        return false;
    FOR_EACH (const Local, local, member->locals)
        if ((local->symbol->kind == SYMBOL_PARAMETER && !is_known_at(first, local->type)) ||
            (symbol_is_local(local->symbol) && local->type->size > MAX_SHARED_VARIABLE))
            return false;
    const Directives *directives = member->directives;
    guint end = directives_find(directives, last->function->span.end);
    for (guint i = directives_find(directives, function->span.begin); i < end; i++) {
        const Directive *directive = directives->all->pdata[i];
        bool is_in_member = false;
        FOR_EACH (const Member, other, member->draft->members)
            is_in_member |= span_holds(other->function->span, directive->span.begin);
        /* A #define in a body would move past the text after that body. */
        if (is_in_member ? word_is_any(directive->name, "define undef include")
                         : changes_meaning(member, directive))
            return false;
    }
    return true;
}

bool draft_can_merge(Draft *self)
{
    const Member *first = self->members->pdata[0],
                 *last = self->members->pdata[self->members->len - 1];
    size_t bytes = 0;
    if (self->members->len > MAX_MERGED_MEMBERS)
        return false;
    FOR_EACH (const Member, member, self->members) {
        bytes += member->function->span.end - member->function->span.begin;
        if (!fits(member, first, last))
            return false;
    }
    return bytes <= MAX_MERGED_BYTES;
}

static Local *parameter_named(const Member *member, const char *name)
{
    for (uint32_t i = 0; i < member->function->parameter_count; i++)
        if (strcmp(member_parameter(member, i)->name, name) == 0)
            return member_parameter(member, i);
    return NULL;
}

static bool clashes(Local *parameter)
{
    bool is_earlier = true;
    FOR_EACH (const Member, other, parameter->member->draft->members) {
        is_earlier &= other != parameter->member;
        Local *namesake = parameter_named(other, parameter->name);
        if (namesake ? is_earlier && !locals_are_declared_alike(parameter, namesake)
                     : g_hash_table_contains(other->words, parameter->name) &&
                           local_find(other, parameter->name, other->function->span.begin) == NULL)
            return true;
    }
    return false;
}

static void rename_label(Member *member, const char *label)
{
    const char *name = draft_local_name(
        member->draft, arena_format(member->draft->arena, "%s_%s", member->function->name, label));
    member_expand_all(member, member->jumping_macros);
    FOR_EACH_NODE (node, member->body) {
        bool names_label =
            node->kind == NODE_LABEL || node->kind == NODE_GOTO || node->kind == NODE_LABEL_ADDRESS;
        if (!names_label || piece_of(node)->is_made || strcmp(node->name, label) != 0)
            continue;
        const Invocation *invocation = source_invocation_at(member->source, node->name_offset);
        if (invocation)
            member_expand(member, invocation->span);
        member_replace_text(
            member, (Span){node->name_offset, node->name_offset + (uint32_t)strlen(label)}, name);
        node->name = name;
    }
    for (int i = 1; i < member->tokens.count; i++)
        if (token_is(member->tokens.items[i], label) && tokens_is(member->tokens, i - 1, "goto"))
            member_replace_text(member, member->tokens.items[i].span, name);
}

void draft_unify_names(Draft *self)
{
    GHashTable *label_owners = arena_map_by_name(self->arena);
    FOR_EACH (Member, member, self->members) {
        for (uint32_t i = 0; i < member->function->parameter_count; i++) {
            Local *parameter = member_parameter(member, i);
            if (*parameter->name && clashes(parameter))
                local_rename(parameter, arena_format(self->arena, "%s_%s", member->function->name,
                                                     parameter->name));
        }
        FOR_EACH_NODE (node, member->body) {
            if (node->kind != NODE_LABEL)
                continue;
            const Member *owner = g_hash_table_lookup(label_owners, node->name);
            if (owner && owner != member)
                rename_label(member, node->name);
            g_hash_table_insert(label_owners, (void *)node->name, member);
        }
    }
}

bool members_share_result_type(const Draft *draft)
{
    Member *first = NULL;
    FOR_EACH (Member, member, draft->members) {
        if (!member_returns_value(member))
            continue;
        if (first && !members_return_alike(first, member))
            return false;
        first = first ? first : member;
    }
    return true;
}

Merge *merge_new(Draft *draft, GPtrArray *declarations)
{
    Arena *arena = draft->arena;
    Member *first = draft->members->pdata[0];
    const char *stem = first->function->name;
    Merge *self = ARENA_NEW(arena, Merge, 1);
    *self = (Merge){draft,
                    draft_global_name(draft, arena_format(arena, "%s_cycle", stem)),
                    draft_local_name(draft, "entry"),
                    draft_global_name(draft, arena_format(arena, "%s_entry", stem)),
                    .parameters = arena_list(arena),
                    .starts = arena_list(arena)};
    GHashTable *names = arena_map_by_name(arena);
    FOR_EACH (const Member, member, draft->members) {
        char *start = arena_format(arena, "AT_%s", member->function->name);
        g_ptr_array_add(
            self->starts,
            (void *)draft_global_name(draft, arena_adopt(arena, g_ascii_strup(start, -1), g_free)));
        for (uint32_t i = 0; i < member->function->parameter_count; i++) {
            Local *parameter = member_parameter(member, i);
            if (*parameter->name && g_hash_table_add(names, (void *)parameter->name))
                g_ptr_array_add(self->parameters, parameter);
        }
    }
    if (!members_share_result_type(draft)) {
        self->results_type = draft_global_name(draft, arena_format(arena, "%s_results", stem));
        draft->results = draft_local_name(draft, "results");
        g_ptr_array_add(declarations, piece_line(first, "union %s %s = {0};", self->results_type,
                                                 draft->results));
    }
    return self;
}

Node *merge_entry_dispatch(const Merge *self)
{
    const GPtrArray *members = self->draft->members;
    Member *first = members->pdata[0];
    Node *tests = piece_list(first, NODE_SEQUENCE, NULL);
    for (guint i = 1; i < members->len; i++) {
        Node *test =
            piece_text(first, "%s == %s", self->entry, (const char *)self->starts->pdata[i]);
        piece_append(tests,
                     piece_if(test, piece_goto(first, ((Member *)members->pdata[i])->enter), NULL));
    }
    piece_append(tests, piece_goto(first, first->enter));
    return tests;
}

void merge_append_result(Member *member, Node *out)
{
    const Draft *draft = member->draft;
    if (draft->results && member->result_name)
        piece_append(out, piece_copy(member,
                                     arena_format(draft->arena, "%s.%s", draft->results,
                                                  member->result_name),
                                     member->result_name, member->function->result));
}

static Member *first_with_result(const Draft *draft)
{
    FOR_EACH (Member, member, draft->members)
        if (member_returns_value(member))
            return member;
    return NULL;
}

static const char *head_of(const Merge *self)
{
    Draft *draft = self->draft;
    Arena *arena = draft->arena;
    GString *call = arena_string(arena);
    g_string_printf(call, "%s(enum %s %s", self->name, self->entry_type, self->entry);
    if (draft->context)
        g_string_append_printf(call, ", void *%s", draft->context);
    FOR_EACH (Local, parameter, self->parameters)
        g_string_append_printf(
            call, ", %s",
            declarator_text(arena, declarator_of(parameter, local_first_declared(parameter)),
                            parameter->name));
    g_string_append_c(call, ')');
    Member *returning = first_with_result(draft);
    if (self->results_type)
        return arena_format(arena, "static union %s %s", self->results_type, call->str);
    return arena_format(
        arena, "static %s",
        declarator_text(arena,
                        returning ? declarator_of_result(returning) : (Declarator){"void ", ""},
                        call->str));
}

static void write_entry(const Merge *self, Member *member, const char *start)
{
    Arena *arena = self->draft->arena;
    GPtrArray *declarations = arena_list(arena);
    GString *call = arena_string(arena);
    g_string_printf(call, "%s(%s", self->name, start);
    if (self->draft->context)
        g_string_append_printf(call, ", %s", policy_context(member));
    FOR_EACH (Local, shared, self->parameters) {
        const Local *own = parameter_named(member, shared->name);
        g_string_append_printf(
            call, ", %s",
            own ? (own->head_name ? own->head_name : own->symbol->name)
                : dummy_value(member, shared->type,
                              declarator_of(shared, local_first_declared(shared)), declarations));
    }
    g_string_append_c(call, ')');
    if (self->results_type && member_returns_value(member))
        g_string_append_printf(call, ".%s", member->result_name);
    Node *body = piece_list(member, NODE_BLOCK, NULL);
    piece_append_all(body, declarations);
    Node *statement = member_returns_value(member) ? final_return(member, call->str)
                                                   : piece_line(member, "%s;", call->str);
    piece_append(body, self->draft->context ? policy_checked(statement) : statement);
    if (member->function->symbol->is_noreturn)
        piece_append(body, piece_forever(piece_list(member, NODE_BLOCK, NULL)));
    member_replace_body(member, body);
}

static Node *results_union(const Merge *self)
{
    Draft *draft = self->draft;
    Member *first = draft->members->pdata[0];
    Node *fields = piece_list(first, NODE_SEQUENCE,
                              piece_line(first, "char %s;", draft_local_name(draft, "none")), NULL);
    GHashTable *names = arena_map_by_name(draft->arena);
    FOR_EACH (Member, member, draft->members)
        if (member->result_name && g_hash_table_add(names, (void *)member->result_name))
            piece_append(fields,
                         piece_line(member, "%s;",
                                    declarator_text(draft->arena, declarator_of_result(member),
                                                    member->result_name)));
    return piece_make(first, NODE_OTHER,
                      arena_format(draft->arena, "union %s {\n\t@\n};", self->results_type), fields,
                      NULL);
}

void merge_finish(Merge *self, Node *body)
{
    Draft *draft = self->draft;
    Member *first = draft->members->pdata[0],
           *last = draft->members->pdata[draft->members->len - 1];
    Member *returning = first_with_result(draft);
    if (draft->results || (returning && returning->result_name))
        piece_append(body,
                     final_return(first, draft->results ? draft->results : returning->result_name));
    member_finish_body(first, body);

    const char *head = head_of(self);
    GString *names = arena_string(draft->arena);
    for (guint i = 0; i < draft->members->len; i++) {
        Member *member = draft->members->pdata[i];
        g_string_append_printf(names, "%s%s",
                               i == 0           ? ""
                               : member == last ? " and "
                                                : ", ",
                               member->function->name);
        write_entry(self, member, self->starts->pdata[i]);
    }
    Node *before =
        piece_list(first, NODE_SEQUENCE,
                   braced_list(first, arena_format(draft->arena, "enum %s", self->entry_type), " ",
                               self->starts),
                   NULL);
    if (self->results_type)
        piece_append(before, results_union(self));
    piece_append(before, piece_line(first, "%s;", head));
    member_insert_before(first, before);
    member_insert_after(
        last,
        piece_list(first, NODE_SEQUENCE,
                   piece_line(first, "/* The bodies of %s, which call each other. */", names->str),
                   function_definition(head, body), NULL));
}
