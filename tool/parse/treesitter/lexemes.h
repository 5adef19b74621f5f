/* The tokens that tree-sitter is given. Its grammar knows no macros and no declared names, so known
 * macros are expanded first, and what it would stumble on is dropped or respelled. Each token
 * remembers where in the file it came from. */
#ifndef TOOL_PARSE_TREESITTER_LEXEMES_H
#define TOOL_PARSE_TREESITTER_LEXEMES_H

#include "tool/parse/treesitter/keywords.h"
#include "tool/parse/treesitter/shelf.h"

typedef struct Lexeme {
    Token token; /* its span is in whichever text holds it */
    Span origin; /* in the file: its own, or the outermost invocation's */
    uint32_t name_offset;
    Spelling spelling;
    KeywordClass class;
    char mark;                    /* as token_mark gives */
    const char *shown;            /* what tree-sitter reads, where that differs */
    const struct Lexeme *cleanup; /* the function in a cleanup attribute that stood before it */
    const struct Hidden *hidden;  /* the macros that it came from, and cannot invoke */
} Lexeme;

typedef enum Branches {
    BRANCHES_ALL,  /* conditional directives stay, as tokens */
    BRANCHES_LIVE, /* so, but without #if 0 */
    BRANCHES_FIRST,
} Branches;

#define LEXEME(array, index) (&g_array_index((array), Lexeme, (index)))

Lexeme lexeme_of(Token token);

/* A token that stands in no file, placed at `near`. */
Lexeme lexeme_made_up(const char *text, const Lexeme *near);

static inline bool lexeme_is_name(const Lexeme *self)
{
    return self->token.kind == TOKEN_WORD && self->class == KEYWORD_NONE;
}

/* Appends the tokens of `span`. False if it holds an #include, which is left out. */
bool lexemes_read(GArray *out, const char *text, Span span, Branches branches);

/* The index of the bracket that closes the one at `open`; the last index if none does. */
guint lexemes_closer(const GArray *self, guint open);

/* The tokens of `span` with the view's macros expanded. The caller frees them. */
GArray *lexemes_expand(View *view, const Outline *file, Span span, Branches branches);

/* The tokens as the grammar can read them. With no view, only what keeps the meaning is changed.
 * `context` is the code around them, which shows what names are variables. The caller frees them.
 */
GArray *lexemes_tidy(const GArray *lexemes, View *view, const char *text, Span context);

#endif
