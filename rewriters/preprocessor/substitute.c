#include "rewriters/preprocessor/substitute.h"

#include <string.h>

/* Arguments are expanded ahead only for macros that spell them, and only this deep. */
enum { MAX_PRESCAN_DEPTH = 16 };

typedef struct Expansion {
    const Substitution *context;
    const Definition *definition;
    GPtrArray *arguments; /* text, one per parameter */
    GString *out;
    int depth;
} Expansion;

static char *expand(const Substitution *self, const Definition *definition, const char *invocation,
                    int depth);

const Definition *macro_active_definition(const Macro *self)
{
    const Definition *active = NULL;
    FOR_EACH (const Definition, definition, self->definitions) {
        if (!definition->place.source->is_system && !branch_is_active(definition->branch, NULL))
            continue;
        if (active)
            return NULL;
        active = definition;
    }
    return active;
}

int invocation_last_token(const Macro *macro, Tokens tokens, int index)
{
    bool takes_arguments = false;
    FOR_EACH (const Definition, definition, macro->definitions)
        takes_arguments |= definition->parameters != NULL;
    if (!tokens_is(tokens, index + 1, "("))
        return takes_arguments ? -1 : index;
    int closer = tokens_closer(tokens, index + 1);
    return closer < tokens.count ? closer : -1;
}

static char *trimmed_argument(const Substitution *self, const char *text, uint32_t begin,
                              uint32_t end)
{
    char *argument = g_strstrip(arena_text(self->arena, text + begin, end - begin));
    Lexer lexer = lexer_over(argument, (Span){0, (uint32_t)strlen(argument)});
    bool ends_in_line_comment = false;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        ends_in_line_comment = token.kind == TOKEN_COMMENT && token.text[1] == '/';
    return ends_in_line_comment ? arena_format(self->arena, "%s%s", argument, self->line_break)
                                : argument;
}

/* Returns the text after the closing parenthesis, or NULL. */
static const char *read_arguments(Expansion *self, const char *invocation, Tokens tokens)
{
    int closer = tokens_is(tokens, 1, "(") ? tokens_closer(tokens, 1) : tokens.count;
    if (closer == tokens.count)
        return NULL;
    guint wanted = self->definition->parameters->len;
    uint32_t begin = tokens.items[1].span.end;
    for (int i = 2; i <= closer; i++) {
        bool takes_the_rest = self->definition->is_variadic && self->arguments->len + 1 == wanted;
        if (tokens_is(tokens, i, "(")) {
            i = tokens_closer(tokens, i);
        } else if (i == closer || (tokens_is(tokens, i, ",") && !takes_the_rest)) {
            g_ptr_array_add(self->arguments, trimmed_argument(self->context, invocation, begin,
                                                              tokens.items[i].span.begin));
            begin = tokens.items[i].span.end;
        }
    }
    if (self->definition->is_variadic && self->arguments->len + 1 == wanted)
        g_ptr_array_add(self->arguments, "");
    bool fits = self->arguments->len == wanted || (wanted == 0 && closer == 2);
    return fits ? invocation + tokens.items[closer].span.end : NULL;
}

static char *stringify(Arena *arena, const char *argument)
{
    GString *literal = g_string_append_c(arena_string(arena), '"');
    Tokens tokens = tokens_of(arena, argument);
    for (int i = 0; i < tokens.count; i++) {
        Token token = tokens.items[i];
        if (i > 0 && tokens.items[i - 1].span.end < token.span.begin)
            g_string_append_c(literal, ' ');
        for (const char *at = token.text; at < argument + token.span.end; at++) {
            if (token.kind == TOKEN_LITERAL && (*at == '"' || *at == '\\'))
                g_string_append_c(literal, '\\');
            g_string_append_c(literal, *at);
        }
    }
    return g_string_append_c(literal, '"')->str;
}

/* Keeps `text` from fusing with what precedes it, as `-` and `-x` would. */
static void append_apart(GString *out, const char *text)
{
    if (out->len > 0 && *text) {
        char last = out->str[out->len - 1];
        char pair[] = {last, *text, 0};
        bool both_words = (g_ascii_isalnum(last) || last == '_') &&
                          (g_ascii_isalnum(*text) || strchr("_\"'", *text));
        if (both_words || word_is_any(pair, "++ -- && || << >> -> /* // == <= >= != += -= *= /="))
            g_string_append_c(out, ' ');
    }
    g_string_append(out, text);
}

/* unrecurse: allow: bounded by MAX_PRESCAN_DEPTH */
static const char *prescan(const Substitution *self, const char *text, int depth)
{
    if (depth >= MAX_PRESCAN_DEPTH)
        return text;
    Tokens tokens = tokens_of(self->arena, text);
    GString *out = arena_string(self->arena);
    uint32_t copied = 0;
    for (int i = 0; i < tokens.count; i++) {
        Span span = tokens.items[i].span;
        const Macro *macro = macros_find_token(self->macros, tokens.items[i]);
        const Definition *definition = macro ? macro_active_definition(macro) : NULL;
        int last = definition ? invocation_last_token(macro, tokens, i) : -1;
        const char *expanded = NULL;
        if (tokens_is(tokens, i, "__LINE__")) {
            expanded = arena_format(self->arena, "%u", self->line);
        } else if (last >= 0) {
            span.end = tokens.items[last].span.end;
            char *invocation = arena_text(self->arena, text + span.begin, span.end - span.begin);
            expanded = expand(self, definition, invocation, depth + 1);
            if (!expanded || strcmp(expanded, invocation) == 0)
                continue;
            expanded = prescan(self, expanded, depth + 1);
            i = last;
        } else {
            continue;
        }
        g_string_append_len(out, text + copied, span.begin - copied);
        append_apart(out, expanded);
        copied = span.end;
    }
    append_apart(out, text + copied);
    return out->str;
}

/* Whether the body hands the token at `index` to a macro that may spell it. That macro would
 * have seen the argument expanded, and now sees it as written. */
static bool is_handed_to_speller(const Expansion *self, int index)
{
    Tokens body = self->definition->body;
    for (int i = 0; i < index; i++) {
        Macro *macro = macros_find_token(self->context->macros, body.items[i]);
        if (!macro || !tokens_is(body, i + 1, "(") || tokens_closer(body, i + 1) < index)
            continue;
        const Definition *inner = macro_active_definition(macro);
        for (int j = 0; inner && j < inner->body.count; j++)
            if (tokens_is(inner->body, j, "# ##") && !tokens_is(inner->body, j - 1, ",") &&
                strcmp(inner->name, "assert") != 0)
                return true;
    }
    return false;
}

/* The blanks and comments before the token at `index`; a continued line stays a line. */
static void append_gap(Expansion *self, int index)
{
    Tokens body = self->definition->body;
    if (index == 0)
        return;
    const char *text = self->definition->place.source->text;
    Arena *arena = self->context->arena;
    size_t margin = strlen(text_indent_at(arena, text, body.items[body.count - 1].span.begin));
    for (uint32_t at = body.items[index - 1].span.end; at < body.items[index].span.begin; at++) {
        size_t blanks = text[at] == '\\' ? strspn(text + at + 1, " \t") : 0;
        if (text[at] != '\\' || !strchr("\r\n", text[at + 1 + blanks])) {
            g_string_append_c(self->out, text[at]);
            continue;
        }
        while (self->out->len && strchr(" \t", self->out->str[self->out->len - 1]))
            g_string_truncate(self->out, self->out->len - 1);
        g_string_append(self->out, self->context->line_break);
        at += 1 + blanks;
        at += text[at] == '\r' && text[at + 1] == '\n';
        at += MIN(margin, strspn(text + at + 1, " \t"));
    }
}

static bool has_variable_arguments(const Expansion *self)
{
    return self->definition->is_variadic &&
           *(const char *)self->arguments->pdata[self->arguments->len - 1];
}

static const char *text_of(const Expansion *self, int index, bool is_pasted)
{
    Tokens body = self->definition->body;
    int parameter = definition_parameter(self->definition, body.items[index]);
    if (parameter < 0) {
        const char *text = token_text(body.items[index], self->context->arena);
        /* A macro's own name is not expanded again (6.10.3.4); parentheses keep it so. */
        bool calls_namesake = self->definition->parameters && tokens_is(body, index + 1, "(") &&
                              strcmp(text, self->definition->name) == 0 &&
                              usage_of_token(body, index);
        return calls_namesake ? arena_format(self->context->arena, "(%s)", text) : text;
    }
    const char *argument = self->arguments->pdata[parameter];
    if (is_pasted || tokens_is(body, index + 1, "##") || !is_handed_to_speller(self, index))
        return argument;
    return prescan(self->context, argument, self->depth);
}

/* The bracket that the token at `index` is directly in, or closes; -1 if there is none. */
static int opener_of(Tokens body, int index)
{
    for (int depth = 1; depth > 0 && index-- > 0;)
        depth += tokens_is(body, index, ") }") - tokens_is(body, index, "( {");
    return index;
}

static bool opens_statements(Tokens body, int index)
{
    if (!tokens_is(body, index, "{"))
        return false;
    int closer = tokens_closer(body, index);
    return closer < body.count && tokens_is(body, closer - 1, "; }") &&
           (index == 0 || tokens_is(body, index - 1, "do else ; ( :") ||
            (tokens_is(body, index - 1, ")") &&
             tokens_at(body, opener_of(body, index - 1) - 1).kind == TOKEN_WORD));
}

/* Statements that share a line of the definition get one each: outside a macro they would be
 * hard to read, and `if (c) a; b;` would draw a warning. Returns whether a line was begun. */
static bool break_line_before(Expansion *self, int index)
{
    Tokens body = self->definition->body;
    if (!tokens_is(body, index - 1, "; { }"))
        return false;
    const Token *before = &body.items[index - 1];
    int opener = opener_of(body, index);
    bool opens = opener == index - 1, closes = tokens_is(body, index, "}");
    if (strspn(before->text + 1, " \t") != body.items[index].span.begin - before->span.end ||
        (opener >= 0 && !opens_statements(body, opener)) || (closes && opener < 0) ||
        (token_is(*before, "}") && (!opens_statements(body, opener_of(body, index - 1)) ||
                                    tokens_is(body, index, "else while ;"))))
        return false;
    const Substitution *context = self->context;
    size_t ending = strspn(context->line_break, "\r\n");
    char *indent = strpbrk(self->out->str, "\r\n")
                       ? text_indent_at(context->arena, self->out->str, (uint32_t)self->out->len)
                       : arena_format(context->arena, "%s", context->line_break + ending);
    if (closes && g_str_has_suffix(indent, context->indent))
        indent[strlen(indent) - strlen(context->indent)] = 0;
    g_string_append_printf(self->out, "%.*s%s%s", (int)ending, context->line_break, indent,
                           opens ? context->indent : "");
    return true;
}

static void append_body(Expansion *self)
{
    Tokens body = self->definition->body;
    int option_end = -1;
    for (int i = 0; i < body.count; i++) {
        bool is_pasted = tokens_is(body, i - 1, "##");
        if (tokens_is(body, i, "##") || i == option_end)
            continue;
        if (!is_pasted && !break_line_before(self, i))
            append_gap(self, i);
        int next_parameter = definition_parameter(self->definition, tokens_at(body, i + 1));
        if (tokens_is(body, i, "__VA_OPT__") && tokens_is(body, i + 1, "(")) {
            option_end = tokens_closer(body, i + 1);
            i = has_variable_arguments(self) ? i + 1 : option_end;
        } else if (tokens_is(body, i, "#") && next_parameter >= 0) {
            g_string_append(
                self->out, stringify(self->context->arena, self->arguments->pdata[next_parameter]));
            i++;
        } else if (tokens_is(body, i, ",") && tokens_is(body, i + 1, "##")) {
            g_string_append(self->out, has_variable_arguments(self) ? ", " : "");
        } else if (is_pasted) {
            g_string_append(self->out, text_of(self, i, true));
        } else {
            append_apart(self->out, text_of(self, i, false));
        }
    }
}

static char *expand(const Substitution *self, const Definition *definition, const char *invocation,
                    int depth)
{
    Tokens tokens = tokens_of(self->arena, invocation);
    Expansion expansion = {self, definition, arena_list(self->arena), arena_string(self->arena),
                           depth};
    const char *rest = invocation + tokens_at(tokens, 0).span.end;
    if (definition->parameters && !(rest = read_arguments(&expansion, invocation, tokens)))
        return NULL;
    append_body(&expansion);
    return g_string_append(expansion.out, rest)->str;
}

char *substitute(const Substitution *self, const Definition *definition, const char *invocation)
{
    return expand(self, definition, invocation, 0);
}
