#include "rewriters/model/lexer.h"

#include <string.h>

Lexer lexer_over(const char *text, Span span)
{
    if (span.begin == 0 && text_mark_length(text))
        return (Lexer){text, MIN(text_mark_length(text), span.end), span.end, true};
    uint32_t start = span.begin;
    while (start > 0 && (text[start - 1] == ' ' || text[start - 1] == '\t'))
        start--;
    bool at_line_start = start == 0 || text[start - 1] == '\n' || text[start - 1] == '\r';
    return (Lexer){text, span.begin, span.end, at_line_start};
}

static bool is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

static bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* The length of the backslash-newline at `at`, or 0. Compilers allow blanks between the two. */
static uint32_t splice_length(const char *at)
{
    if (*at != '\\')
        return 0;
    uint32_t length = 1 + (uint32_t)strspn(at + 1, " \t");
    if (!is_line_end(at[length]))
        return 0;
    return length + (at[length] == '\r' && at[length + 1] == '\n' ? 2 : 1);
}

static uint32_t skip_block_comment(const Lexer *self, uint32_t at)
{
    for (at += 2; at < self->end; at++)
        if (self->text[at] == '*' && self->text[at + 1] == '/')
            return at + 2;
    return self->end;
}

/* Stops after `closer`, or before the end of the logical line. */
static uint32_t skip_until(const Lexer *self, uint32_t at, char closer)
{
    while (at < self->end && !is_line_end(self->text[at])) {
        uint32_t splice = splice_length(self->text + at);
        if (splice)
            at += splice;
        else if (closer && self->text[at] == '\\')
            at += 2;
        else if (self->text[at++] == closer && closer)
            break;
    }
    return at;
}

static uint32_t skip_directive(const Lexer *self, uint32_t at)
{
    while (at < self->end && !is_line_end(self->text[at])) {
        const char *here = self->text + at;
        if (here[0] == '/' && here[1] == '*')
            at = skip_block_comment(self, at);
        else if (here[0] == '/' && here[1] == '/')
            at = skip_until(self, at, 0);
        else if (here[0] == '"' || here[0] == '\'')
            at = skip_until(self, at + 1, here[0]);
        else
            at += MAX(splice_length(here), 1);
    }
    return at;
}

static uint32_t skip_number(const char *text, uint32_t at)
{
    for (at++;; at++) {
        bool is_sign = (text[at] == '+' || text[at] == '-') && strchr("eEpP", text[at - 1]);
        bool is_separator = text[at] == '\'' && g_ascii_isalnum(text[at + 1]);
        if (!is_word_byte(text[at]) && text[at] != '.' && !is_sign && !is_separator)
            return at;
    }
}

static uint32_t punctuator_length(const char *at)
{
    if (at[0] == '.')
        return at[1] == '.' && at[2] == '.' ? 3 : 1;
    if (at[0] && at[0] == at[1] && strchr("<>+-&|#=", at[0]))
        return at[2] == '=' && strchr("<>", at[0]) ? 3 : 2;
    if (at[1] == '=' && at[0] && strchr("<>+-*/%&|^!", at[0]))
        return 2;
    return at[0] == '-' && at[1] == '>' ? 2 : 1;
}

static TokenKind scan(Lexer *self)
{
    const char *here = self->text + self->offset;
    if (here[0] == '/' && (here[1] == '*' || here[1] == '/')) {
        self->offset = here[1] == '*' ? skip_block_comment(self, self->offset)
                                      : skip_until(self, self->offset, 0);
        return TOKEN_COMMENT;
    }
    bool at_line_start = self->at_line_start;
    self->at_line_start = false;
    if (here[0] == '#' && at_line_start) {
        self->offset = skip_directive(self, self->offset);
        return TOKEN_DIRECTIVE;
    }
    if (g_ascii_isdigit(here[0]) || (here[0] == '.' && g_ascii_isdigit(here[1]))) {
        self->offset = skip_number(self->text, self->offset);
        return TOKEN_NUMBER;
    }
    uint32_t length = 0;
    while (is_word_byte(here[length]))
        length++;
    if ((here[length] == '"' || here[length] == '\'') &&
        (length == 0 || token_is_any((Token){TOKEN_WORD, {0, length}, here}, "L u U u8"))) {
        self->offset = skip_until(self, self->offset + length + 1, here[length]);
        return TOKEN_LITERAL;
    }
    self->offset += length ? length : punctuator_length(here);
    return length ? TOKEN_WORD : TOKEN_PUNCTUATOR;
}

Token lexer_next(Lexer *self)
{
    while (self->offset < self->end) {
        const char *here = self->text + self->offset;
        bool is_blank = g_ascii_isspace(*here) || *here == '\v';
        uint32_t length = is_blank ? 1 : splice_length(here);
        if (length == 0) {
            uint32_t begin = self->offset;
            TokenKind kind = scan(self);
            self->offset = MIN(self->offset, self->end);
            return (Token){kind, {begin, self->offset}, here};
        }
        self->at_line_start |= is_line_end(*here);
        self->offset += length;
    }
    return (Token){TOKEN_END, {self->end, self->end}, self->text + self->end};
}

Token lexer_next_code(Lexer *self)
{
    Token token = lexer_next(self);
    while (token.kind == TOKEN_COMMENT)
        token = lexer_next(self);
    return token;
}

bool token_is(Token self, const char *text)
{
    size_t length = self.span.end - self.span.begin;
    return strncmp(self.text, text, length) == 0 && strlen(text) == length;
}

bool token_is_any(Token self, const char *words)
{
    size_t length = self.span.end - self.span.begin;
    while (*words) {
        size_t word_length = strcspn(words, " ");
        if (word_length == length && memcmp(words, self.text, length) == 0)
            return true;
        words += word_length + (words[word_length] == ' ');
    }
    return false;
}

bool word_is_any(const char *word, const char *words)
{
    return token_is_any((Token){TOKEN_WORD, {0, (uint32_t)strlen(word)}, word}, words);
}

char *token_text(Token self, Arena *arena)
{
    return arena_text(arena, self.text, self.span.end - self.span.begin);
}
