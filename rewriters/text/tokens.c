#include "rewriters/text/tokens.h"

#include <string.h>

Tokens tokens_read(Arena *arena, const char *text, Span span)
{
    GArray *items = arena_array(arena, sizeof(Token));
    Lexer lexer = lexer_over(text, span);
    for (Token token; (token = lexer_next_code(&lexer)).kind != TOKEN_END;)
        g_array_append_val(items, token);
    return (Tokens){(const Token *)(void *)items->data, (int)items->len};
}

Token tokens_at(Tokens self, int index)
{
    return index >= 0 && index < self.count ? self.items[index] : (Token){.text = ""};
}

bool tokens_is(Tokens self, int index, const char *words)
{
    return token_is_any(tokens_at(self, index), words);
}

int tokens_find(Tokens self, uint32_t offset)
{
    int low = 0, high = self.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (self.items[middle].span.begin < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int tokens_closer(Tokens self, int index)
{
    const char *opener = self.items[index].text;
    const char *closer = *opener == '(' ? ")" : *opener == '[' ? "]" : "}";
    for (int depth = 0; index < self.count; index++) {
        if (self.items[index].kind != TOKEN_PUNCTUATOR)
            continue;
        depth += (*self.items[index].text == *opener) - (*self.items[index].text == *closer);
        if (depth == 0)
            break;
    }
    return index;
}

Tokens tokens_of(Arena *arena, const char *text)
{
    return tokens_read(arena, text, (Span){0, (uint32_t)strlen(text)});
}

void text_collect_words(Arena *arena, GHashTable *words, const char *text, Span span)
{
    g_autoptr(GString) word = g_string_new(NULL);
    Lexer lexer = lexer_over(text, span);
    for (Token token; (token = lexer_next_code(&lexer)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_DIRECTIVE)
            lexer.offset = token.span.begin + 1;
        if (token.kind != TOKEN_WORD)
            continue;
        g_string_append_len(g_string_truncate(word, 0), token.text,
                            token.span.end - token.span.begin);
        if (!g_hash_table_contains(words, word->str))
            g_hash_table_add(words, token_text(token, arena));
    }
}

char *text_quote(Arena *arena, const char *text)
{
    GString *literal = g_string_append_c(arena_string(arena), '"');
    for (const char *at = text; *at; at++) {
        bool ends_trigraph_mark = *at == '?' && at > text && at[-1] == '?';
        if (*at == '"' || *at == '\\' || ends_trigraph_mark)
            g_string_append_c(literal, '\\');
        if (g_ascii_isprint(*at))
            g_string_append_c(literal, *at);
        else
            g_string_append_printf(literal, "\\%03o", (unsigned char)*at);
    }
    return g_string_append_c(literal, '"')->str;
}

static uint32_t line_start(const char *text, uint32_t offset)
{
    while (offset > 0 && text[offset - 1] != '\n' && text[offset - 1] != '\r')
        offset--;
    return offset;
}

char *text_indent_at(Arena *arena, const char *text, uint32_t offset)
{
    const char *line = text + line_start(text, offset);
    return arena_text(arena, line, strspn(line, " \t"));
}

bool text_starts_line(const char *text, uint32_t offset)
{
    while (offset > 0 && (text[offset - 1] == ' ' || text[offset - 1] == '\t'))
        offset--;
    return offset == 0 || text[offset - 1] == '\n' || text[offset - 1] == '\r';
}

const char *text_newline_at(const Source *source, uint32_t offset)
{
    const char *end = strpbrk(source->text + offset, "\r\n");
    if (!end)
        end = strpbrk(source->text, "\r\n");
    if (!end || *end == '\n')
        return "\n";
    return end[1] == '\n' ? "\r\n" : "\r";
}
