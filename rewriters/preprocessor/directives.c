#include "rewriters/preprocessor/directives.h"

#include <string.h>

typedef struct Reader {
    Arena *arena;
    const Source *source;
    Directives *directives;
    GPtrArray *open; /* Conditional */
} Reader;

/* On one line and without comments. */
static const char *read_test(const Reader *reader, const Directive *directive)
{
    GString *test = arena_string(reader->arena);
    Tokens tokens = tokens_read(reader->arena, reader->source->text, directive->operands);
    for (int i = 0; i < tokens.count; i++) {
        Token token = tokens.items[i];
        if (i > 0 && tokens.items[i - 1].span.end < token.span.begin)
            g_string_append_c(test, ' ');
        g_string_append_len(test, token.text, token.span.end - token.span.begin);
    }
    if (!g_str_has_suffix(directive->name, "def"))
        return test->str;
    return arena_format(reader->arena, "%sdefined(%s)",
                        g_str_has_suffix(directive->name, "ndef") ? "!" : "", test->str);
}

/* Only a range that begins in this group counts: a header that is included twice also has a
 * range for the whole of its second, guarded, inclusion. */
static bool is_skipped(const Source *source, const Conditional *group, uint32_t offset)
{
    guint low = 0, high = source->skipped->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(source->skipped, Span, middle).begin <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return false;
    Span range = g_array_index(source->skipped, Span, low - 1);
    return range.begin >= group->span.begin && span_holds(range, offset);
}

static Branch *last_branch(const Conditional *group)
{
    return group->branches->pdata[group->branches->len - 1];
}

static Branch *add_branch(const Reader *reader, Conditional *group, const char *test, uint32_t at)
{
    Branch *branch = ARENA_NEW(reader->arena, Branch, 1);
    *branch = (Branch){.group = group, .parent = group->parent, .content = {at, at}, .test = test};
    branch->is_taken = !test || !is_skipped(reader->source, group, at);
    branch->is_dead = g_strcmp0(test, "0") == 0 || (group->parent && group->parent->is_dead);
    FOR_EACH (const Branch, earlier, group->branches) {
        branch->is_taken &= !earlier->is_taken;
        branch->is_dead |= g_strcmp0(earlier->test, "1") == 0;
    }
    g_ptr_array_add(group->branches, branch);
    return branch;
}

static const Branch *follow(Reader *reader, const Directive *directive, const Branch *current)
{
    if (word_is_any(directive->name, "if ifdef ifndef")) {
        Conditional *group = ARENA_NEW(reader->arena, Conditional, 1);
        *group = (Conditional){directive->span, current, arena_list(reader->arena)};
        g_ptr_array_add(reader->directives->conditionals, group);
        g_ptr_array_add(reader->open, group);
        return add_branch(reader, group, read_test(reader, directive), directive->span.end);
    }
    if (reader->open->len == 0 || !word_is_any(directive->name, "elif elifdef elifndef else endif"))
        return current;
    Conditional *group = reader->open->pdata[reader->open->len - 1];
    last_branch(group)->content.end = directive->span.begin;
    if (strcmp(directive->name, "endif") != 0) {
        bool is_else = strcmp(directive->name, "else") == 0;
        return add_branch(reader, group, is_else ? NULL : read_test(reader, directive),
                          directive->span.end);
    }
    if (last_branch(group)->test)
        add_branch(reader, group, NULL, directive->span.begin);
    group->span.end = directive->span.end;
    g_ptr_array_set_size(reader->open, (gint)reader->open->len - 1);
    return group->parent;
}

Directives *directives_read(Arena *arena, const Source *source)
{
    Directives *self = ARENA_NEW(arena, Directives, 1);
    *self = (Directives){arena_list(arena), arena_list(arena)};
    Reader reader = {arena, source, self, arena_list(arena)};
    const Branch *current = NULL;
    Lexer lexer = lexer_over(source->text, (Span){0, source->length});
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.kind != TOKEN_DIRECTIVE)
            continue;
        Lexer inner = lexer_over(source->text, (Span){token.span.begin + 1, token.span.end});
        Token name = lexer_next_code(&inner);
        Directive *directive = ARENA_NEW(arena, Directive, 1);
        *directive = (Directive){.span = token.span,
                                 .name = token_text(name, arena),
                                 .operands = {name.span.end, token.span.end}};
        directive->branch = current = follow(&reader, directive, current);
        g_ptr_array_add(self->all, directive);
    }
    return self;
}

guint directives_find(const Directives *self, uint32_t offset)
{
    guint low = 0, high = self->all->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (((const Directive *)self->all->pdata[middle])->span.begin < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Branch *directives_branch_at(const Directives *self, uint32_t offset)
{
    guint next = directives_find(self, offset);
    return next ? ((const Directive *)self->all->pdata[next - 1])->branch : NULL;
}

const Directive *directives_include_at(const Directives *self, uint32_t offset)
{
    guint next = directives_find(self, offset + 1);
    const Directive *directive = next ? self->all->pdata[next - 1] : NULL;
    return directive && span_holds(directive->span, offset) && !strcmp(directive->name, "include")
               ? directive
               : NULL;
}

bool directives_within(const Directives *self, Span span)
{
    return directives_find(self, span.begin) < directives_find(self, span.end);
}

bool branch_is_within(const Branch *self, const Branch *outer)
{
    while (self && self != outer)
        self = self->parent;
    return self == outer;
}

const Branch *branch_common(const Branch *self, const Branch *other)
{
    while (!branch_is_within(other, self))
        self = self->parent;
    return self;
}

bool branches_exclude(const Branch *one, const Branch *other)
{
    const Branch *common = branch_common(one, other);
    while (one != common && one->parent != common)
        one = one->parent;
    while (other != common && other->parent != common)
        other = other->parent;
    return one != common && other != common && one->group == other->group;
}

bool branch_is_active(const Branch *self, const Branch *outer)
{
    for (; self && self != outer; self = self->parent)
        if (!self->is_taken)
            return false;
    return true;
}

static bool is_one_term(const char *condition)
{
    return !strpbrk(condition, "&|<>=?+-*/%^");
}

const char *condition_negate(Arena *arena, const char *condition)
{
    if (!is_one_term(condition))
        return arena_format(arena, "!(%s)", condition);
    return condition[0] == '!' ? condition + 1 : arena_format(arena, "!%s", condition);
}

const char *branch_condition(const Branch *self, const Branch *known, Arena *arena)
{
    GPtrArray *terms = arena_list(arena);
    for (const Branch *outer = branch_common(self, known); self != outer; self = self->parent) {
        gint position = 0;
        FOR_EACH (const Branch, branch, self->group->branches) {
            if (branch->test)
                g_ptr_array_insert(terms, position++,
                                   (void *)(branch == self
                                                ? branch->test
                                                : condition_negate(arena, branch->test)));
            if (branch == self)
                break;
        }
    }
    if (terms->len <= 1)
        return terms->len ? terms->pdata[0] : NULL;
    GString *condition = arena_string(arena);
    FOR_EACH (const char, term, terms)
        g_string_append_printf(condition, strpbrk(term, "|?") ? "%s(%s)" : "%s%s",
                               condition->len ? " && " : "", term);
    return condition->str;
}
