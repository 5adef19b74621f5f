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

/* From line `from` of the original on, lines count from `number` in `file`. */
typedef struct Numbering {
    unsigned from, number;
    const char *file; /* quoted */
} Numbering;

static Lexer directive_lexer(const char *text, Token directive)
{
    return lexer_over(text, (Span){directive.span.begin + 1, directive.span.end});
}

/* A #line in a branch that is left out has no effect, so the count is in doubt after one. */
static bool disturbs_count(const char *text, Token directive)
{
    Lexer lexer = directive_lexer(text, directive);
    Token name = lexer_next_code(&lexer);
    return name.kind == TOKEN_NUMBER || token_is_any(name, "else elif elifdef elifndef endif line");
}

/* A generated file, such as a parser from bison, already points at its own source. */
static GPtrArray *read_numberings(Arena *arena, const Source *source)
{
    GPtrArray *all = arena_list(arena);
    Numbering *last = ARENA_NEW(arena, Numbering, 1);
    *last = (Numbering){1, 1, text_quote(arena, source->path)};
    g_ptr_array_add(all, last);
    Lexer lexer = lexer_over(source->text, (Span){0, source->length});
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.kind != TOKEN_DIRECTIVE)
            continue;
        Lexer words = directive_lexer(source->text, token);
        Token number = lexer_next_code(&words);
        if (token_is(number, "line"))
            number = lexer_next_code(&words);
        if (number.kind != TOKEN_NUMBER)
            continue;
        Token file = lexer_next_code(&words);
        Numbering *next = ARENA_NEW(arena, Numbering, 1);
        *next = (Numbering){source_line(source, token.span.end - 1) + 1,
                            (unsigned)strtoul(number.text, NULL, 10),
                            file.kind == TOKEN_LITERAL ? token_text(file, arena) : last->file};
        g_ptr_array_add(all, last = next);
    }
    return all;
}

static const char *directive_for(Arena *arena, const GPtrArray *numberings, unsigned line,
                                 bool needs_file)
{
    if (line == LINE_OF_SUPPORT)
        return "#line 1 \"<unrecurse support>\"";
    const Numbering *found = numberings->pdata[0];
    FOR_EACH (const Numbering, numbering, numberings)
        if (numbering->from <= line)
            found = numbering;
    unsigned number = found->number + (line - found->from);
    return needs_file || numberings->len > 1
               ? arena_format(arena, "#line %u %s", number, found->file)
               : arena_format(arena, "#line %u", number);
}

GString *line_marks_resolve(Arena *arena, const GString *text, const Source *original)
{
    GString *out = arena_string(arena);
    const char *newline = text_newline_at(original, 0);
    const GPtrArray *numberings = read_numberings(arena, original);
    Lexer lexer = lexer_over(text->str, (Span){0, (uint32_t)text->len});
    g_string_append_len(out, text->str, lexer.offset);
    g_string_append_printf(out, "#line 1 %s%s", text_quote(arena, original->path), newline);
    uint32_t copied = lexer.offset;
    unsigned line = 1;
    bool is_in_doubt = false, is_in_support = false;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        is_in_doubt |= token.kind == TOKEN_DIRECTIVE && disturbs_count(text->str, token);
        if (!line_marks_is_mark(token))
            continue;
        line += count_lines(text->str, (Span){copied, token.span.begin});
        g_string_append_len(out, text->str + copied, token.span.begin - copied);
        copied = token.span.end;
        unsigned wanted = (unsigned)strtoul(token.text + strlen(MARK_START), NULL, 10);
        if ((wanted == line && !is_in_doubt) || !text_starts_line(out->str, (uint32_t)out->len))
            continue;
        size_t start = out->len - strlen(text_indent_at(arena, out->str, (uint32_t)out->len));
        g_string_insert(out, (gssize)start,
                        arena_format(arena, "%s%s",
                                     directive_for(arena, numberings, wanted, is_in_support),
                                     newline));
        line = wanted;
        is_in_doubt = is_in_support = wanted == LINE_OF_SUPPORT;
    }
    return g_string_append_len(out, text->str + copied, (gssize)(text->len - copied));
}
