/* Reading tokens, and expanding macros (C11 6.10.3). Arguments are expanded when the replacement
 * is scanned again, not before, which differs from the standard only around '#' and '##'. */
#include "tool/parse/treesitter/lexemes.h"

#include <string.h>

/* Macros can grow exponentially. Past this many new tokens in one item, they stay as they are. */
enum { GROWTH_PER_BYTE = 50, LEAST_GROWTH = 200000 };

typedef struct Hidden {
    const Item *macro;
    const struct Hidden *next;
} Hidden;

typedef struct Expander {
    View *view;
    const Outline *file;
    GArray *pending; /* the next token is the last */
    GArray *invocation, *replacement;
    GArray *parameters; /* Token */
    GArray *arguments;  /* Span, of indexes in `invocation` */
    bool is_variadic;
} Expander;

Lexeme lexeme_of(Token token)
{
    const Keyword *keyword = keyword_find(token);
    return (Lexeme){.token = token,
                    .origin = token.span,
                    .name_offset = token.span.begin,
                    .class = keyword ? keyword->class : KEYWORD_NONE,
                    .mark = token_mark(token),
                    .shown = keyword ? keyword->synonym : NULL};
}

Lexeme lexeme_made_up(const char *text, const Lexeme *near)
{
    Lexer lexer = {text, 0, (uint32_t)strlen(text), false};
    Lexeme self = lexeme_of(lexer_next(&lexer));
    self.origin = near->origin;
    self.name_offset = near->name_offset;
    self.spelling = near->spelling;
    return self;
}

bool lexemes_read(GArray *out, const char *text, Span span, Branches branches)
{
    static const char *const shown[] = {NULL, "\n#if 1\n", "\n#elif 1\n", "\n#else\n",
                                        "\n#endif\n"};
    Lexer lexer = lexer_over(text, span);
    bool is_whole = true, follows_dead = false;
    for (Token token; (token = lexer_next_code(&lexer)).kind != TOKEN_END;) {
        Lexeme lexeme = lexeme_of(token);
        if (token.kind == TOKEN_DIRECTIVE) {
            Directive directive = directive_read(text, token);
            is_whole = is_whole && !token_is(directive.word, "include");
            bool is_alternative = directive.conditional == CONDITIONAL_ELIF ||
                                  directive.conditional == CONDITIONAL_ELSE;
            bool is_passed = branches == BRANCHES_FIRST && is_alternative && !follows_dead;
            if (is_passed || (branches != BRANCHES_ALL && directive.is_dead))
                directive_skip_branch(&lexer);
            follows_dead = directive.is_dead && !is_passed;
            lexeme.shown = shown[directive.conditional];
            if (!lexeme.shown || branches == BRANCHES_FIRST)
                continue;
        }
        g_array_append_val(out, lexeme);
    }
    return is_whole;
}

static int nesting(char mark)
{
    return (mark == '(' || mark == '[' || mark == '{') -
           (mark == ')' || mark == ']' || mark == '}');
}

guint lexemes_closer(const GArray *self, guint open)
{
    int depth = 0;
    for (guint i = open; i < self->len; i++)
        if ((depth += nesting(LEXEME(self, i)->mark)) <= 0)
            return i;
    return self->len - 1;
}

static void read_parameters(Expander *self, const Item *macro)
{
    Lexer lexer = {macro->file->text, macro->parameters.begin, macro->parameters.end, false};
    g_array_set_size(self->parameters, 0);
    self->is_variadic = false;
    bool follows_name = false;
    for (Token token; (token = lexer_next_code(&lexer)).kind != TOKEN_END;) {
        if (token_length(token) == 3 && token_is(token, "...")) {
            self->is_variadic = true;
            token = follows_name ? token : (Token){TOKEN_WORD, {0, 11}, "__VA_ARGS__"};
        }
        if ((follows_name = token.kind == TOKEN_WORD))
            g_array_append_val(self->parameters, token);
    }
}

/* Moves "(...)" from the pending tokens to `invocation`. False if that does not follow. */
static bool take_arguments(Expander *self)
{
    guint at = self->pending->len;
    if (at == 0 || LEXEME(self->pending, at - 1)->mark != '(')
        return false;
    g_array_set_size(self->invocation, 0);
    g_array_set_size(self->arguments, 0);
    Span argument = {1, 1};
    for (int depth = 0; at-- > 0;) {
        const Lexeme *lexeme = LEXEME(self->pending, at);
        g_array_append_vals(self->invocation, lexeme, 1);
        depth += (lexeme->mark == '(') - (lexeme->mark == ')');
        bool is_rest = self->is_variadic && self->arguments->len + 1 == self->parameters->len;
        if (depth == 0 || (depth == 1 && lexeme->mark == ',' && !is_rest)) {
            argument.end = self->invocation->len - 1;
            g_array_append_val(self->arguments, argument);
            argument.begin = self->invocation->len;
        }
        if (depth == 0) {
            g_array_set_size(self->pending, at);
            return true;
        }
    }
    return false;
}

static bool find_argument(const Expander *self, Token word, Span *argument)
{
    for (guint i = 0; word.kind == TOKEN_WORD && i < self->parameters->len; i++) {
        Token parameter = g_array_index(self->parameters, Token, i);
        if (token_length(parameter) == token_length(word) &&
            memcmp(parameter.text, word.text, token_length(word)) == 0) {
            *argument =
                i < self->arguments->len ? g_array_index(self->arguments, Span, i) : (Span){0, 0};
            return true;
        }
    }
    return false;
}

/* Joins the token before `at` with the one at it. */
static void paste(Expander *self, guint at)
{
    Lexeme *left = LEXEME(self->replacement, at - 1), *right = left + 1;
    const char *text =
        arena_format(self->view->arena, "%.*s%.*s", (int)token_length(left->token),
                     left->token.text, (int)token_length(right->token), right->token.text);
    *left = lexeme_made_up(text, left);
    left->spelling = SPELLED_BY_MACRO;
    g_array_remove_index(self->replacement, at);
}

/* What expanding an argument early would give for a paste further down: an alias's target. */
static Lexeme resolve_alias(Expander *self, Lexeme word)
{
    const Item *macro = lexeme_is_name(&word) ? view_lookup(self->view, word.token)->macro : NULL;
    if (!macro || macro->parameters.end > macro->parameters.begin)
        return word;
    Lexer lexer = {macro->file->text, macro->span.begin, macro->span.end, false};
    Lexeme target = lexeme_of(lexer_next_code(&lexer));
    if (target.token.kind != TOKEN_WORD || lexer_next_code(&lexer).kind != TOKEN_END)
        return word;
    target.spelling = SPELLED_BY_MACRO;
    return target;
}

static bool is_paste(Token token)
{
    return token.kind == TOKEN_PUNCTUATOR && token.text[0] == '#' && token_length(token) == 2;
}

static void substitute(Expander *self, const Item *macro, const Lexeme *name)
{
    Hidden *hidden = ARENA_NEW(self->view->arena, Hidden, 1);
    *hidden = (Hidden){macro, name->hidden};
    GArray *out = g_array_set_size(self->replacement, 0);
    Lexer lexer = {macro->file->text, macro->span.begin, macro->span.end, false};
    bool pastes = false, follows_something = false;
    for (Token token = lexer_next_code(&lexer), next; token.kind != TOKEN_END; token = next) {
        next = lexer_next_code(&lexer);
        if (is_paste(token)) {
            pastes = follows_something;
            continue;
        }
        guint start = out->len;
        Span argument;
        if (find_argument(self, token, &argument)) {
            if (argument.end > argument.begin)
                g_array_append_vals(out, LEXEME(self->invocation, argument.begin),
                                    argument.end - argument.begin);
            if (out->len == start + 1 && !pastes && !is_paste(next))
                *LEXEME(out, start) = resolve_alias(self, *LEXEME(out, start));
        } else {
            if (token_mark(token) == '#') {
                token = (Token){TOKEN_LITERAL, {0, 2}, "\"\""};
                next = lexer_next_code(&lexer);
            }
            Lexeme lexeme = lexeme_of(token);
            lexeme.spelling = SPELLED_BY_MACRO;
            lexeme.hidden = hidden;
            g_array_append_val(out, lexeme);
        }
        follows_something = pastes || out->len > start;
        if (pastes && LEXEME(out, start - 1)->mark == ',') { /* GNU's ", ## __VA_ARGS__" */
            follows_something = out->len > start;
            g_array_set_size(out, out->len - !follows_something);
        } else if (pastes && out->len > start) {
            paste(self, start);
            LEXEME(out, start - 1)->hidden = hidden;
        }
        pastes = false;
    }
}

/* Replaces the invocation that `name` begins with its expansion. False if it begins none. */
static bool expand_one(Expander *self, const Lexeme *name)
{
    const Item *macro = view_macro(self->view, name->token, self->file, name->origin.begin);
    for (const Hidden *hidden = name->hidden; macro && hidden; hidden = hidden->next)
        macro = hidden->macro == macro ? NULL : macro;
    if (!macro)
        return false;
    read_parameters(self, macro);
    Span origin = name->origin;
    if (macro->parameters.end > macro->parameters.begin) {
        if (!take_arguments(self))
            return false;
        origin.end =
            MAX(origin.end, LEXEME(self->invocation, self->invocation->len - 1)->origin.end);
    }
    substitute(self, macro, name);
    guint end = g_array_set_size(self->pending, self->pending->len + self->replacement->len)->len;
    for (guint i = 0; i < self->replacement->len; i++) {
        Lexeme *lexeme = LEXEME(self->pending, end - 1 - i);
        *lexeme = *LEXEME(self->replacement, i);
        lexeme->origin = origin;
        if (lexeme->spelling == SPELLED_BY_MACRO)
            lexeme->name_offset = origin.begin;
        else
            lexeme->spelling = SPELLED_IN_ARGUMENT;
    }
    return true;
}

static GArray *new_array(size_t element_size, guint capacity)
{
    return g_array_sized_new(false, false, (guint)element_size, capacity);
}

GArray *lexemes_expand(View *view, const Outline *file, Span span, Branches branches)
{
    guint expected = MIN((span.end - span.begin) / 3, 1U << 16);
    g_autoptr(GArray) pending = new_array(sizeof(Lexeme), expected);
    g_autoptr(GArray) invocation = new_array(sizeof(Lexeme), 0);
    g_autoptr(GArray) replacement = new_array(sizeof(Lexeme), 0);
    g_autoptr(GArray) parameters = new_array(sizeof(Token), 0);
    g_autoptr(GArray) arguments = new_array(sizeof(Span), 0);
    Expander self = {view, file, pending, invocation, replacement, parameters, arguments, false};
    lexemes_read(pending, file->text, span, branches);
    for (guint low = 0, high = pending->len; low + 1 < high; low++, high--) {
        Lexeme first = *LEXEME(pending, low);
        *LEXEME(pending, low) = *LEXEME(pending, high - 1);
        *LEXEME(pending, high - 1) = first;
    }

    GArray *out = new_array(sizeof(Lexeme), pending->len);
    int64_t allowance =
        LEAST_GROWTH + (int64_t)GROWTH_PER_BYTE * MIN(span.end - span.begin, 1U << 17);
    guint count = 0; /* `out` is lengthened ahead of it, which spares a call for each token */
    while (pending->len) {
        Lexeme next = *LEXEME(pending, --pending->len);
        if (allowance > 0 && lexeme_is_name(&next) && expand_one(&self, &next)) {
            allowance -= replacement->len + 1;
            continue;
        }
        if (count == out->len)
            g_array_set_size(out, count + pending->len + 1);
        *LEXEME(out, count++) = next;
    }
    return g_array_set_size(out, count);
}
