/* Preprocessing tokens (C11 6.4) of raw text. Macros are not expanded, and a whole directive is
 * one token, so both sides of an #if are seen. */
#ifndef REWRITERS_MODEL_LEXER_H
#define REWRITERS_MODEL_LEXER_H

#include "rewriters/model/source.h"

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_WORD, /* an identifier or a keyword */
    TOKEN_NUMBER,
    TOKEN_LITERAL, /* a string or a character constant */
    TOKEN_PUNCTUATOR,
    TOKEN_COMMENT,
    TOKEN_DIRECTIVE, /* from the '#' to the end of its logical line */
} TokenKind;

typedef struct Token {
    TokenKind kind;
    Span span;
    const char *text; /* not NUL-terminated */
} Token;

typedef struct Lexer {
    const char *text;
    uint32_t offset, end;
    bool at_line_start;
} Lexer;

/* `text` is NUL-terminated at or after the end of `span`. */
Lexer lexer_over(const char *text, Span span);
Token lexer_next(Lexer *self);

/* The next token that is not a comment. */
Token lexer_next_code(Lexer *self);

bool token_is(Token self, const char *text);

/* Whether the token is one of `words`, which are separated by single spaces. */
bool token_is_any(Token self, const char *words);
char *token_text(Token self, Arena *arena);

/* Whether `word` is one of `words`, which are separated by single spaces. */
bool word_is_any(const char *word, const char *words);

#endif
