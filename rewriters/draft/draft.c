#include "rewriters/draft/draft.h"

#include "rewriters/analysis/effects.h"
#include "rewriters/draft/copy.h"
#include "rewriters/preprocessor/repetition.h"

#include <string.h>

enum { LARGE_CYCLE = 24 };

Span *span_copy(Arena *arena, Span span)
{
    Span *copy = ARENA_NEW(arena, Span, 1);
    *copy = span;
    return copy;
}

static Member *member_new(Draft *draft, const Function *function)
{
    Arena *arena = draft->arena;
    Member *self = ARENA_NEW(arena, Member, 1);
    self->draft = draft;
    self->function = function;
    self->frame_part = "";
    self->source = function->source;
    self->macros = session_macros(draft->session, function->unit);
    self->directives = macros_directives(self->macros, self->source);
    self->branch = member_branch_at(self, function->span.begin);
    self->tokens = tokens_read(arena, self->source->text, function->span);
    GPtrArray **lists[] = {&self->locals,         &self->sites,          &self->distributions,
                           &self->excluded,       &self->opaque,         &self->hidden_code,
                           &self->hidden_returns, &self->jumping_macros, &self->returning_macros,
                           &self->prologue,       &self->setup,          &self->types,
                           &self->zeroed,         &self->compared};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        *lists[i] = arena_list(arena);
    self->locals_by_name = arena_map_by_name(arena);
    self->locals_by_symbol = arena_map_by_address(arena);
    self->names = arena_map_by_name(arena);
    self->words = arena_map_by_name(arena);
    self->replacements = arena_map_by_address(arena);
    self->expansions = arena_map_by_address(arena);
    return self;
}

Draft *draft_new(Session *session, const RewriteOptions *options, const GPtrArray *functions,
                 const GPtrArray *calls)
{
    Arena *arena = session->arena;
    Draft *self = ARENA_NEW(arena, Draft, 1);
    *self = (Draft){.arena = arena,
                    .session = session,
                    .options = options,
                    .members = arena_list(arena),
                    .edits = arena_list(arena),
                    .members_by_function = arena_map_by_address(arena),
                    .member_names = arena_map_by_name(arena),
                    .callee_names = arena_map_by_name(arena),
                    .calls = arena_map_by_address(arena),
                    .names = arena_map_by_name(arena),
                    .is_large = functions->len > LARGE_CYCLE};
    FOR_EACH (Function, function, functions) {
        Member *member = member_new(self, function);
        g_ptr_array_add(self->members, member);
        g_hash_table_add(self->member_names, (void *)function->name);
        g_hash_table_insert(self->members_by_function, function, member);
    }
    FOR_EACH (Call, call, calls) {
        GPtrArray *targets = g_hash_table_lookup(self->calls, call->node);
        if (!targets)
            g_hash_table_insert(self->calls, (void *)call->node, targets = arena_list(arena));
        g_ptr_array_add(targets, call);
        g_hash_table_add(self->callee_names, (void *)call->callee->name);
    }
    FOR_EACH (Member, member, self->members)
        member_copy_tree(member);
    self->effects = effects_of_cycle(session, functions);
    self->frame = draft_local_name(self, "frame");
    return self;
}

Member *draft_member_named(const Draft *self, const Member *caller, const char *name)
{
    if (!g_hash_table_contains(self->member_names, name))
        return NULL;
    FOR_EACH (Member, member, self->members)
        if (strcmp(member->function->name, name) == 0 &&
            (member->function->symbol->is_external ||
             strcmp(member->source->path, caller->source->path) == 0))
            return member;
    return NULL;
}

bool draft_counts_calls(const Draft *self)
{
    const RewriteOptions *options = self->options;
    if (options->style == STYLE_TEXTBOOK || options->max_depth || options->capacity)
        return true;
    FOR_EACH (const Member, member, self->members)
        if (options->overflow_values &&
            g_hash_table_contains(options->overflow_values, member->function->name))
            return true;
    return false;
}

void draft_enter_scope(Draft *self, Member *member)
{
    self->scope = self->protocol == PROTOCOL_TASK ? member : NULL;
}

static GHashTable *local_names(const Draft *self)
{
    return self->scope ? self->scope->names : self->names;
}

static bool is_taken_in(const Member *member, const char *name)
{
    const Place *place = g_hash_table_lookup(member->function->unit->names, name);
    /* Hiding a library function that the member never calls draws no warning. */
    return g_hash_table_contains(member->words, name) ||
           g_hash_table_contains(member->names, name) ||
           (place && !(place->source && place->source->is_system)) ||
           macros_find(member->macros, name);
}

static bool is_taken(const Draft *self, const char *name, bool is_global)
{
    if (g_hash_table_contains(self->names, name) ||
        g_hash_table_contains(self->session->global_names, name))
        return true;
    if (self->scope && !is_global)
        return is_taken_in(self->scope, name);
    for (guint i = 0; is_global && i < self->session->units->len; i++)
        if (g_hash_table_contains(((const Unit *)self->session->units->pdata[i])->names, name))
            return true;
    const Source *previous = NULL;
    FOR_EACH (const Member, member, self->members) {
        if (!is_global
                ? is_taken_in(member, name)
                : member->source != previous &&
                      (is_taken_in(member, name) ||
                       g_hash_table_contains(session_words(self->session, member->source), name)))
            return true;
        previous = member->source;
    }
    return false;
}

/* The support macros derive further names from a stack's, a task's and a cycle's. */
static bool is_stem_taken(const Draft *self, const char *name, bool is_global)
{
    static const char *const suffixes[] = {"first", "frame",   "plan", "base", "top",   "end",
                                           "chunk", "context", "site", "name", "drive", "start"};
    bool is_stem =
        g_str_has_prefix(name, "stack") || g_str_has_prefix(name, "task") || strstr(name, "_cycle");
    for (size_t i = 0; is_stem && i < G_N_ELEMENTS(suffixes); i++)
        if (is_taken(self, arena_format(self->arena, "%s_%s", name, suffixes[i]), is_global))
            return true;
    return is_taken(self, name, is_global);
}

static const char *free_name(Draft *self, const char *wanted, bool is_global)
{
    const char *name = wanted;
    for (unsigned number = 2; is_stem_taken(self, name, is_global); number++)
        name = arena_format(self->arena, "%s_%u", wanted, number);
    g_hash_table_insert(is_global ? self->session->global_names : local_names(self), (void *)name,
                        self);
    return name;
}

const char *draft_local_name(Draft *self, const char *wanted)
{
    return free_name(self, wanted, false);
}

const char *draft_global_name(Draft *self, const char *wanted)
{
    return free_name(self, wanted, true);
}

const char *draft_done_label(Draft *self)
{
    if (!self->done)
        self->done = draft_local_name(self, "done");
    return self->done;
}

const char *draft_constant(Draft *self, const char *label)
{
    /* Not a valid name, so it shares the table with those given out. */
    char *key = arena_format(self->arena, "%s:", label);
    const char *constant = g_hash_table_lookup(local_names(self), key);
    if (!constant) {
        constant =
            draft_local_name(self, arena_adopt(self->arena, g_ascii_strup(label, -1), g_free));
        g_hash_table_insert(local_names(self), key, (void *)constant);
    }
    return constant;
}

void member_refuse(Member *self, uint32_t offset, const char *format, ...)
{
    if (self->refusal)
        return;
    va_list arguments;
    va_start(arguments, format);
    self->refusal = arena_adopt(self->draft->arena, g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    self->refused_at = (Place){self->source, offset};
}

void member_expand(Member *self, Span invocation)
{
    g_hash_table_insert(self->expansions, GUINT_TO_POINTER(invocation.begin),
                        span_copy(self->draft->arena, invocation));
}

void member_expand_all(Member *self, const GPtrArray *invocations)
{
    FOR_EACH (const Span, invocation, invocations)
        member_expand(self, *invocation);
}

void member_distribute(Member *self, const Conditional *group, Span statements)
{
    if (self->distributions->len > 0)
        return;
    g_ptr_array_add(self->distributions, (void *)group);
    self->distributed = statements;
}

void member_exclude(Member *self, const Branch *branch)
{
    Span statements = g_ptr_array_find(self->opaque, branch, NULL)
                          ? statements_cut_by(self, branch->group)
                          : (Span){0, 0};
    if (statements.end)
        member_distribute(self, branch->group, statements);
    else if (!g_ptr_array_find(self->excluded, branch, NULL))
        g_ptr_array_add(self->excluded, (void *)branch);
}

void member_replace_text(Member *self, Span span, const char *text)
{
    Replacement *replacement = ARENA_NEW(self->draft->arena, Replacement, 1);
    *replacement = (Replacement){.end = span.end, .text = text};
    g_hash_table_insert(self->replacements, GUINT_TO_POINTER(span.begin), replacement);
}

const Branch *member_branch_at(const Member *self, uint32_t offset)
{
    return directives_branch_at(self->directives, offset);
}

bool member_hides_code_in(const Member *self, Span span)
{
    FOR_EACH (const Span, hidden, self->hidden_code)
        if (span_holds(span, hidden->begin))
            return true;
    return false;
}

unsigned type_variance(const Member *member, const Type *type)
{
    const char *text = type->declarator.before;
    size_t end = text ? strlen(text) : 0;
    while (end > 0 && text[end - 1] == ' ')
        end--;
    size_t begin = end;
    while (begin > 0 && text[begin - 1] != ' ')
        begin--;
    if (begin == end)
        return 0;
    g_autofree char *name = g_strndup(text + begin, end - begin);
    unsigned variance = session_variance(member->draft->session, member->function->unit, name);
    return variance & VARIANCE_TYPEDEF ? variance : 0;
}

bool types_agree(const Member *member, const Type *one, const Type *other)
{
    return type_equals(one, other) &&
           (g_strcmp0(one->declarator.before, other->declarator.before) == 0 ||
            (!type_varies(member, one) && !type_varies(member, other)));
}
