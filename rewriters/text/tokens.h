/* The code tokens of a span, for looking around and matching brackets. */
#ifndef REWRITERS_TEXT_TOKENS_H
#define REWRITERS_TEXT_TOKENS_H

#include "rewriters/model/lexer.h"

typedef struct Tokens {
    const Token *items; /* without comments */
    int count;
} Tokens;

Tokens tokens_read(Arena *arena, const char *text, Span span);

/* A TOKEN_END outside the range. */
Token tokens_at(Tokens self, int index);
bool tokens_is(Tokens self, int index, const char *words);

/* The first token that begins at or after `offset`. */
int tokens_find(Tokens self, uint32_t offset);

/* The bracket that closes the one at `index`, or `count`. */
int tokens_closer(Tokens self, int index);

/* The tokens of a whole string. */
Tokens tokens_of(Arena *arena, const char *text);

/* Adds each word in `span` to the set `words`, those in directives too. */
void text_collect_words(Arena *arena, GHashTable *words, const char *text, Span span);

/* `text` as a string literal. */
char *text_quote(Arena *arena, const char *text);

/* The blanks that begin the line of `offset`. */
char *text_indent_at(Arena *arena, const char *text, uint32_t offset);
bool text_starts_line(const char *text, uint32_t offset);

/* The line ending in use at `offset`. */
const char *text_newline_at(const Source *source, uint32_t offset);

#endif
