#include "rewriters/text/line_marks.h"

#include "rewriters/text/tokens.h"

#include <stdlib.h>
#include <string.h>

/* A comment, so that the lexer takes it whole and anything that misses it does no harm. */
#define MARK_START "/*\1\2"

void line_marks_append(GString *out, unsigned line)
{
    g_string_append_printf(out, MARK_START "%u*/", line);
}

bool line_marks_is_mark(Token token)
{
    return token.kind == TOKEN_COMMENT && g_str_has_prefix(token.text, MARK_START);
}

static unsigned count_lines(const char *text, Span span)
{
    unsigned lines = 0;
    for (uint32_t at = span.begin; at < span.end; at++)
        lines += text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n');
    return lines;
}

/* A #line in a branch that is left out has no effect, so the count is in doubt after one. */
static bool ends_branch(const char *text, Token directive)
{
    Lexer lexer = lexer_over(text, (Span){directive.span.begin + 1, directive.span.end});
    return token_is_any(lexer_next_code(&lexer), "else elif elifdef elifndef endif");
}

GString *line_marks_resolve(Arena *arena, const GString *text, const char *path,
                            const char *newline)
{
    GString *out = arena_string(arena);
    const char *file = text_quote(arena, path);
    Lexer lexer = lexer_over(text->str, (Span){0, (uint32_t)text->len});
    g_string_append_len(out, text->str, lexer.offset);
    g_string_append_printf(out, "#line 1 %s%s", file, newline);
    uint32_t copied = lexer.offset;
    unsigned line = 1;
    bool is_in_doubt = false;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        is_in_doubt |= token.kind == TOKEN_DIRECTIVE && ends_branch(text->str, token);
        if (!line_marks_is_mark(token))
            continue;
        line += count_lines(text->str, (Span){copied, token.span.begin});
        g_string_append_len(out, text->str + copied, token.span.begin - copied);
        copied = token.span.end;
        unsigned wanted = (unsigned)strtoul(token.text + strlen(MARK_START), NULL, 10);
        if ((wanted == line && !is_in_doubt) || !text_starts_line(out->str, (uint32_t)out->len))
            continue;
        size_t start = out->len - strlen(text_indent_at(arena, out->str, (uint32_t)out->len));
        g_string_insert(out, (gssize)start, arena_format(arena, "#line %u%s", wanted, newline));
        line = wanted;
        is_in_doubt = false;
    }
    return g_string_append_len(out, text->str + copied, (gssize)(text->len - copied));
}
