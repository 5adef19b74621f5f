#include "rewriters/preprocessor/expansions.h"

#include "rewriters/preprocessor/repetition.h"
#include "rewriters/preprocessor/substitute.h"
#include "rewriters/text/edits.h"

#include <string.h>

enum { MAX_NESTING = 24 };

typedef struct Expander {
    Member *member;
    Arena *arena;
    GPtrArray *edits;
    Substitution substitution;
    GPtrArray *assumed; /* conditions */
    Span repeated;      /* the last statement that was; its invocations wait for the next round */
    bool keeps_tree;
} Expander;

static const Branch *common_branch(const Macro *macro, const Source *source)
{
    const Branch *common = NULL;
    bool is_first = true;
    FOR_EACH (const Definition, definition, macro->definitions) {
        if (definition->place.source != source)
            continue;
        common = is_first ? definition->branch : branch_common(common, definition->branch);
        is_first = false;
    }
    return common;
}

/* NULL where it holds anyway, or tests for the macro itself and so cannot be repeated. */
static const char *condition_of(const Expander *self, const Macro *macro,
                                const Definition *definition)
{
    const char *condition = branch_condition(
        definition->branch, common_branch(macro, definition->place.source), self->arena);
    Tokens words = tokens_of(self->arena, condition ? condition : "");
    for (int i = 0; i < words.count; i++)
        if (token_is(words.items[i], macro->name))
            return NULL;
    return condition;
}

static void assume(Expander *self, const Macro *macro, const Definition *definition)
{
    const char *condition =
        macro_has_alternatives(macro) ? condition_of(self, macro, definition) : NULL;
    if (condition)
        g_ptr_array_add(self->assumed, (void *)condition);
}

/* Why a word must not stay hidden. */
typedef enum Need { NEED_NONE, NEED_IF_COMPILED, NEED_ALWAYS } Need;

static Need need_of(const Expander *self, const char *word)
{
    const GPtrArray *locals = g_hash_table_lookup(self->member->locals_by_name, word);
    for (guint i = 0; locals && i < locals->len; i++) {
        const Local *local = locals->pdata[i];
        if (local->obstacles->len > 0 && (local->reference || local->name != local->symbol->name))
            return NEED_ALWAYS;
    }
    if (self->member->rewrites_returns && strcmp(word, "return") == 0)
        return NEED_ALWAYS;
    return g_hash_table_contains(self->member->draft->member_names, word) ? NEED_IF_COMPILED
                                                                          : NEED_NONE;
}

static bool shows_needed(const Expander *self, const char *text)
{
    Tokens tokens = tokens_of(self->arena, text);
    for (int i = 0; i < tokens.count; i++)
        if (tokens.items[i].kind == TOKEN_WORD &&
            need_of(self, token_text(tokens.items[i], self->arena)))
            return true;
    return false;
}

/* The greatest need of any word in an invocation, or in the macros that it names. */
static Need need_within(const Expander *self, Tokens tokens, int first, int last)
{
    Need need = NEED_NONE;
    for (int i = first; i <= last; i++) {
        Macro *macro = macros_find_token(self->member->macros, tokens.items[i]);
        const char *text = token_text(tokens.items[i], self->arena);
        /* A local among the arguments can be renamed where it stands. */
        if (!macro && !g_hash_table_contains(self->member->locals_by_name, text))
            need = MAX(need, need_of(self, text));
        if (!macro)
            continue;
        GHashTableIter words;
        void *word;
        for (g_hash_table_iter_init(&words, macros_facts(self->member->macros, macro)->words);
             g_hash_table_iter_next(&words, &word, NULL);)
            need = MAX(need, need_of(self, word));
    }
    return need;
}

/* As a condition, likely(x) is x under every definition, so none has to be assumed. */
static bool is_hint_in_condition(const Macro *macro, Tokens tokens, int first, int last)
{
    if (!macro_has_alternatives(macro) || !macro_is_hint(macro))
        return false;
    if (tokens_is(tokens, first - 1, "(") && tokens_is(tokens, first - 2, "if while"))
        return tokens_is(tokens, last + 1, ") && || ?");
    return tokens_is(tokens, first - 1, "!") ||
           (tokens_is(tokens, first - 1, "&& ||") && tokens_is(tokens, last + 1, ") && || ? ;"));
}

/* Goes on with the inner invocations that the next round would ask for anyway. Each round is a
 * parse, which only a large cycle makes worth saving. */
/* unrecurse: allow: bounded by MAX_NESTING */
static const char *expand_inner(Expander *self, const char *text, int depth)
{
    Tokens tokens = tokens_of(self->arena, text);
    GString *out = arena_string(self->arena);
    uint32_t copied = 0;
    for (int i = 0; depth < MAX_NESTING && i < tokens.count; i++) {
        Macro *macro = macros_find_token(self->member->macros, tokens.items[i]);
        const Definition *definition =
            macro && strcmp(macro->name, "assert") != 0 ? macro_active_definition(macro) : NULL;
        int last = macro ? invocation_last_token(macro, tokens, i) : -1;
        if (last < 0)
            continue;
        Span span = {tokens.items[i].span.begin, tokens.items[last].span.end};
        Need need = definition ? need_within(self, tokens, i, last) : NEED_NONE;
        /* The next round drops a hint, and assumes nothing of it. */
        if (macro_has_alternatives(macro) && macro_is_hint(macro))
            need = NEED_NONE;
        i = last;
        if (!need)
            continue;
        Substitution inner = self->substitution;
        if (strpbrk(arena_text(self->arena, text, span.begin), "\r\n"))
            inner.line_break = arena_format(self->arena, "%s%s", self->member->layout.newline,
                                            text_indent_at(self->arena, text, span.begin));
        const char *expanded = substitute(
            &inner, definition, arena_text(self->arena, text + span.begin, span.end - span.begin));
        guint assumed = self->assumed->len;
        if (expanded)
            expanded = expand_inner(self, expanded, depth + 1);
        if (!expanded || (need == NEED_IF_COMPILED && !shows_needed(self, expanded))) {
            g_ptr_array_set_size(self->assumed, (gint)assumed);
            continue;
        }
        assume(self, macro, definition);
        g_string_append(g_string_append_len(out, text + copied, span.begin - copied), expanded);
        copied = span.end;
    }
    return g_string_append(out, text + copied)->str;
}

/* Outside a macro, clang warns of `if ((a == b))`. `is_condition` tells that all of `text` is one.
 */
static const char *without_doubled_parentheses(Arena *arena, const char *text, bool is_condition)
{
    GString *out = g_string_append(arena_string(arena), text);
    Tokens tokens = tokens_of(arena, text);
    g_autofree bool *is_dropped = g_new0(bool, (size_t)tokens.count + 1);
    for (int i = is_condition ? -1 : 1; i < tokens.count; i++) {
        if (i >= 0 && !(tokens_is(tokens, i, "(") && tokens_is(tokens, i - 1, "if while")))
            continue;
        int first = i + 1, last = (i < 0 ? tokens.count : tokens_closer(tokens, i)) - 1;
        bool is_plain = true;
        for (int j = first; j <= last; j++)
            is_plain &= !tokens_is(tokens, j, "= |= {");
        for (; is_plain && tokens_is(tokens, first, "(") && tokens_closer(tokens, first) == last;
             first++, last--)
            is_dropped[first] = is_dropped[last] = true;
    }
    for (int i = tokens.count; i-- > 0;)
        if (is_dropped[i])
            g_string_erase(out, tokens.items[i].span.begin, 1);
    return out->str;
}

static void add_edit(Expander *self, Span span, const char *text)
{
    Tokens tokens = self->member->tokens;
    int first = tokens_find(tokens, span.begin);
    text = without_doubled_parentheses(self->arena, text,
                                       tokens_is(tokens, first - 1, "(") &&
                                           tokens_is(tokens, first - 2, "if while") &&
                                           tokens_is(tokens, tokens_find(tokens, span.end), ")"));
    edits_add(self->edits, self->arena, self->member->source, span, text)->owner =
        self->member->function;
}

/* Puts lines with directives in place of a statement. */
static void replace_statement(Expander *self, Span statement, const char *lines)
{
    Member *member = self->member;
    const char *text = member->source->text, *newline = member->layout.newline;
    bool is_body =
        tokens_is(member->tokens, tokens_find(member->tokens, statement.begin) - 1, ") else do");
    bool ends_line = strchr("\r\n", text[statement.end + strspn(text + statement.end, " \t")]);
    GString *out = arena_string(self->arena);
    /* Earlier edits of this statement are asked for again in each copy. */
    while (self->edits->len > 0) {
        const Edit *last = self->edits->pdata[self->edits->len - 1];
        if (last->owner != member->function || last->span.end <= statement.begin)
            break;
        g_ptr_array_set_size(self->edits, (gint)self->edits->len - 1);
    }
    self->repeated = statement;
    if (is_body || !text_starts_line(text, statement.begin))
        g_string_printf(out, "%s%s", is_body ? "{" : "", newline);
    else
        statement.begin -= (uint32_t)strlen(text_indent_at(self->arena, text, statement.begin));
    g_string_append(out, lines);
    if (is_body || !ends_line)
        g_string_append_printf(out, "%s%s", self->substitution.line_break, is_body ? "}" : "");
    add_edit(self, statement, out->str);
}

static const char *with_replaced(const Expander *self, Span statement, Span part,
                                 const char *replacement)
{
    const char *text = self->member->source->text;
    return arena_format(self->arena, "%s%.*s%s%.*s%s", self->substitution.line_break,
                        (int)(part.begin - statement.begin), text + statement.begin, replacement,
                        (int)(statement.end - part.end), text + part.end,
                        self->member->layout.newline);
}

/* Whether the text at `offset` is only compiled where `condition` holds. */
static bool is_implied_at(const Expander *self, uint32_t offset, const char *condition)
{
    for (const Branch *branch = member_branch_at(self->member, offset);
         branch && branch != self->member->branch; branch = branch->parent)
        if (g_strcmp0(branch_condition(branch, branch->parent, self->arena), condition) == 0)
            return true;
    return false;
}

/* The definition that an #if around the invocation has already chosen, or NULL. */
static const Definition *implied_definition(const Expander *self, const Macro *macro,
                                            uint32_t offset)
{
    const Definition *first = macro->definitions->pdata[0], *implied = NULL;
    FOR_EACH (const Definition, definition, macro->definitions) {
        const char *condition = condition_of(self, macro, definition);
        if (!condition || !first->branch || definition->branch->group != first->branch->group)
            return NULL;
        if (is_implied_at(self, offset, condition))
            implied = definition;
    }
    return implied;
}

/* A later definition overrides an earlier one, so they are tested from the last to the first. */
static bool expand_alternatives(Expander *self, const Macro *macro, Span invocation, Span statement)
{
    const char *text = source_text(self->member->source, invocation, self->arena),
               *otherwise = NULL;
    const Definition *first = macro->definitions->pdata[0];
    GPtrArray *conditions = arena_list(self->arena), *versions = arena_list(self->arena);
    FOR_EACH (const Definition, definition, macro->definitions) {
        if (definition->place.source != first->place.source)
            continue;
        const char *expanded = substitute(&self->substitution, definition, text);
        const char *condition = condition_of(self, macro, definition);
        if (!expanded)
            return false;
        expanded = with_replaced(self, statement, invocation, expanded);
        if (!condition && !otherwise)
            otherwise = expanded;
        if (condition) {
            g_ptr_array_add(conditions, (void *)condition);
            g_ptr_array_add(versions, (void *)expanded);
        }
    }
    guint end = conditions->len;
    const Definition *last = macro->definitions->pdata[macro->definitions->len - 1];
    bool is_one_group =
        !otherwise && first->branch && last->branch && first->branch->group == last->branch->group;
    if (!otherwise)
        otherwise = versions->pdata[is_one_group ? --end : 0];
    GString *lines = arena_string(self->arena);
    for (guint n = 0; n < end; n++) {
        guint i = is_one_group ? n : end - 1 - n;
        if (versions->pdata[i] != otherwise)
            g_string_append_printf(lines, "#%s %s%s", lines->len ? "elif" : "if",
                                   (char *)conditions->pdata[i], (char *)versions->pdata[i]);
    }
    if (lines->len == 0)
        return false;
    replace_statement(self, statement,
                      arena_format(self->arena, "%s#else%s#endif", lines->str, otherwise));
    return true;
}

static void expand_assert(Expander *self, Span invocation, Span statement)
{
    Member *member = self->member;
    int opener = tokens_find(member->tokens, invocation.begin) + 1;
    if (statement.begin != invocation.begin) {
        member_refuse(member, invocation.begin,
                      "this assert holds a call and is no statement of its own; make it one");
        return;
    }
    const char *test =
        source_text(member->source,
                    (Span){member->tokens.items[opener].span.end, invocation.end - 1}, self->arena);
    const char *line_break = self->substitution.line_break;
    replace_statement(self, statement,
                      arena_format(self->arena,
                                   "#ifndef NDEBUG%sif (!(%s))%s%sassert(0 && %s);%s#endif",
                                   line_break, test, line_break, member->layout.indent,
                                   text_quote(self->arena, test), member->layout.newline));
    self->keeps_tree = false;
}

/* Whether a function is called here, which other flags replace by a macro. */
static bool is_defined_only_elsewhere(const Member *member, const Macro *macro, Span span)
{
    FOR_EACH (const Definition, definition, macro->definitions)
        if (!definition->parameters || !definition->branch || definition->branch->is_taken)
            return false;
    return !g_hash_table_contains(member->function->unit->macros, macro->name) &&
           branch_is_active(member_branch_at(member, span.begin), member->branch);
}

static void set_place(Expander *self, uint32_t offset)
{
    Member *member = self->member;
    self->substitution =
        (Substitution){self->arena, member->macros,
                       arena_format(self->arena, "%s%s", member->layout.newline,
                                    text_indent_at(self->arena, member->source->text, offset)),
                       member->layout.indent, source_line(member->source, offset)};
}

/* Behind the macro that a library has for a function, there is the function (7.1.4). */
static bool stands_for_function(const Member *member, const Macro *macro, const Source *header)
{
    if (!header || !header->is_system || !g_ascii_islower(macro->name[0]))
        return false;
    const Directives *directives = macros_directives(member->macros, header);
    Lexer lexer = lexer_over(header->text, (Span){0, header->length});
    int depth = 0;
    for (Token token; (token = lexer_next_code(&lexer)).kind != TOKEN_END;) {
        bool is_name = token_is(token, macro->name);
        if (!(is_name || token_is_any(token, "{ }")) ||
            !branch_is_active(directives_branch_at(directives, token.span.begin), NULL))
            continue;
        if (is_name && depth == 0)
            return true;
        depth += token_is(token, "{") - token_is(token, "}");
    }
    return false;
}

static void expand(Expander *self, Span span)
{
    Member *member = self->member;
    set_place(self, span.begin);
    const char *text = source_text(member->source, span, self->arena);
    Macro *macro = macros_find_token(member->macros, tokens_at(tokens_of(self->arena, text), 0));
    const Invocation *recorded = source_invocation_at(member->source, span.begin);
    const Definition *definition =
        recorded ? macros_definition_at(member->macros, recorded->definition)
        : macro && macro->definitions->len == 1 ? macro->definitions->pdata[0]
        : macro                                 ? macro_active_definition(macro)
                                                : NULL;
    int first = tokens_find(member->tokens, span.begin);
    if (macro && is_hint_in_condition(macro, member->tokens, first,
                                      tokens_find(member->tokens, span.end) - 1)) {
        const char *argument = text + (member->tokens.items[first + 1].span.begin - span.begin);
        add_edit(self, span, member->draft->is_large ? expand_inner(self, argument, 0) : argument);
        self->keeps_tree = false;
        return;
    }
    if (macro && recorded && tokens_is(member->tokens, first + 1, "(") &&
        stands_for_function(member, macro, recorded->definition.source)) {
        add_edit(self, span,
                 arena_format(self->arena, "(%s)%s", macro->name, text + strlen(macro->name)));
        self->keeps_tree = false;
        return;
    }
    bool is_assert = macro && strcmp(macro->name, "assert") == 0;
    bool varies = macro && macro_has_alternatives(macro) && !member->draft->is_large;
    const Definition *implied = varies ? implied_definition(self, macro, span.begin) : NULL;
    definition = implied ? implied : definition;
    Span statement =
        is_assert || (varies && !implied) ? statement_around(member, span) : (Span){0, 0};
    if (is_assert) {
        expand_assert(self, span, statement);
        return;
    }
    if (macro && !recorded && is_defined_only_elsewhere(member, macro, span)) {
        /* In parentheses the name is no invocation under any flags. */
        add_edit(self, member->tokens.items[first].span,
                 arena_format(self->arena, "(%s)", macro->name));
        FOR_EACH (const Definition, unused, macro->definitions) {
            const char *condition =
                branch_condition(unused->branch, unused->branch->parent, self->arena);
            g_ptr_array_add(self->assumed, (void *)condition_negate(self->arena, condition));
        }
        return;
    }
    if (statement.end && expand_alternatives(self, macro, span, statement))
        return;
    const char *expanded =
        macro && definition ? substitute(&self->substitution, definition, text) : NULL;
    if (!expanded) {
        member_refuse(member, span.begin,
                      "this macro hides code that must change, and no file has a definition to "
                      "expand it by; write it out");
        return;
    }
    if (definition->place.source->is_system &&
        (strstr(expanded, "__c11_") || strstr(expanded, "__tg_"))) {
        member_refuse(member, span.begin,
                      "each compiler has its own definition of this macro; put the value of the "
                      "call in a variable first");
        return;
    }
    FOR_EACH (const Definition, known, macro->definitions)
        if (!implied && known->place.source == definition->place.source &&
            known->place.offset == definition->place.offset)
            assume(self, macro, known);
    if (member->draft->is_large)
        expanded = expand_inner(self, expanded, 0);
    char before = member->source->text[span.begin - (span.begin > 0)],
         after = member->source->text[span.end];
    add_edit(self, span,
             arena_format(self->arena, "%s%s%s", strchr("+-&|<>", before) ? " " : "", expanded,
                          g_ascii_isalnum(after) || after == '_' ? " " : ""));
}

/* Each directive that is taken out leaves one behind. */
static const char *without_blank_lines(Arena *arena, const char *text)
{
    g_autoptr(GRegex) blank = g_regex_new("\\n[ \\t]*\\r?(?=\\n)", G_REGEX_RAW, 0, NULL);
    return arena_adopt(arena, g_regex_replace_literal(blank, text, -1, 0, "", 0, NULL), g_free);
}

/* Repeats a statement for each branch of an #if inside it. */
static void distribute(Expander *self, const Conditional *group, Span statement)
{
    const Source *source = self->member->source;
    set_place(self, statement.begin);
    GString *lines = arena_string(self->arena);
    FOR_EACH (const Branch, branch, group->branches) {
        const char *version = with_replaced(self, statement, group->span,
                                            source_text(source, branch->content, self->arena));
        version = without_blank_lines(self->arena, version);
        g_string_append_printf(lines, "#%s%s%s",
                               !branch->test ? "else"
                               : lines->len  ? "elif "
                                             : "if ",
                               branch->test ? branch->test : "", version);
    }
    replace_statement(self, statement, g_string_append(lines, "#endif")->str);
}

static void guard_assumptions(Expander *self)
{
    Member *member = self->member;
    const Node *body = member->function->body;
    const char *newline = member->layout.newline;
    GString *guards = arena_string(self->arena);
    FOR_EACH (const char, condition, self->assumed) {
        const char *guard =
            arena_format(self->arena,
                         "%s#if %s%s#error \"%s was rewritten under other flags; run unrecurse on "
                         "its recursive form under these\"%s#endif",
                         newline, condition_negate(self->arena, condition), newline,
                         member->function->name, newline);
        if (!strstr(guards->str, guard) && !g_strstr_len(member->source->text + body->span.begin,
                                                         body->span.end - body->span.begin, guard))
            g_string_append(guards, guard);
    }
    uint32_t offset = body->span.begin + !body->begins_in_macro;
    if (guards->len > 0)
        add_edit(self, (Span){offset, offset},
                 arena_format(self->arena, "%s%s", guards->str,
                              strchr("\r\n", member->source->text[offset]) ? "" : newline));
}

static int compare_spans(const void *left, const void *right)
{
    const Span *a = left, *b = right;
    return (a->begin > b->begin) - (a->begin < b->begin);
}

bool member_write_expansions(Member *self, GPtrArray *edits)
{
    Arena *arena = self->draft->arena;
    Expander expander = {self, arena, edits, .assumed = arena_list(arena), .keeps_tree = true};
    if (self->distributions->len > 0) {
        distribute(&expander, self->distributions->pdata[0], self->distributed);
        return true;
    }
    g_autoptr(GList) spans = g_list_sort(g_hash_table_get_values(self->expansions), compare_spans);
    for (const GList *span = spans; span; span = span->next)
        if (!span_holds(expander.repeated, ((const Span *)span->data)->begin))
            expand(&expander, *(const Span *)span->data);
    guard_assumptions(&expander);
    return expander.keeps_tree;
}
