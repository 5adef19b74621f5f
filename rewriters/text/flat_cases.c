#include "rewriters/text/flat_cases.h"

#include "rewriters/text/line_marks.h"
#include "rewriters/text/tokens.h"

#include <string.h>

static bool begins_statement(Token previous, Token token)
{
    return token_is_any(previous, "; { } :") && !token_is(token, "else");
}

GString *flat_cases_align(Arena *arena, const char *block, const char *indent, const char *step)
{
    GString *out = arena_string(arena);
    Lexer lexer = lexer_over(block, (Span){0, (uint32_t)strlen(block)});
    const char *statement_indent = arena_format(arena, "%s%s", indent, step), *from = "", *to = "";
    Token previous = {0};
    uint32_t copied = 0;
    int depth = 0;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_DIRECTIVE)
            continue;
        uint32_t begin = token.span.begin;
        if (line_marks_is_mark(token))
            token = lexer_next(&lexer);
        if (depth > 0 && text_starts_line(block, begin)) {
            const char *present = text_indent_at(arena, block, begin);
            if (depth == 1 && begins_statement(previous, token)) {
                from = present;
                to = token_is_any(token, "case default }") ? indent : statement_indent;
            }
            if (g_str_has_prefix(present, from)) {
                uint32_t line = begin - (uint32_t)strlen(present);
                g_string_append(g_string_append_len(out, block + copied, line - copied), to);
                copied = line + (uint32_t)strlen(from);
            }
        }
        depth += token_is_any(token, "{ (") - token_is_any(token, "} )");
        if (token.kind != TOKEN_COMMENT)
            previous = token;
    }
    return g_string_append(out, block + copied);
}
