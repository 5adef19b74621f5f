/* With names and literals left out, most simple statements and conditions of a project are spelled
 * like an earlier one, as `x->x=x(x,0);` is. A phrasebook keeps their trees, so that tree-sitter
 * reads each spelling once. Threads share it. */
#ifndef TOOL_PARSE_TREESITTER_PHRASES_H
#define TOOL_PARSE_TREESITTER_PHRASES_H

#include "tool/parse/treesitter/syntax.h"

enum { PHRASE_MAX_LEXEMES = 512 };

typedef enum PhraseKind {
    PHRASE_STATEMENT, /* with its ';' */
    PHRASE_CONDITION, /* with its parentheses */
    PHRASE_WHOLE,     /* all that is given to the parser */
} PhraseKind;

typedef struct Phrase {
    const Lexeme *first, *last;
    PhraseKind kind;
    const char *spelling;
    const Syntax *known; /* the book's tree; NULL if it has none */
} Phrase;

Phrasebook *phrasebook_new(Arena *arena);

/* All of `lexemes`, as a header's declaration is read for many files. It has no spelling if it is
 * too long. */
Phrase phrasebook_whole(Phrasebook *self, Arena *arena, const GArray *lexemes);

/* Phrase: those in the function bodies among `lexemes`, in order. */
GArray *phrasebook_find(Phrasebook *self, Arena *arena, const GArray *lexemes);

/* `tree` has no errors, and lies within the phrase. */
void phrasebook_learn(Phrasebook *self, const Phrase *phrase, const Syntax *tree);

/* The tree of a known phrase, over its own lexemes. */
Syntax *phrasebook_recall(const Phrasebook *self, Arena *arena, const Phrase *phrase);

#endif
