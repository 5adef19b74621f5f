/* A file cut into its top-level items and macros by the lexer alone, which is some twenty times
 * faster than parsing it. Items are parsed one by one, when needed, so an item that tree-sitter
 * cannot read costs no other. An outline never changes once made, and threads share it. */
#ifndef TOOL_PARSE_TREESITTER_OUTLINE_H
#define TOOL_PARSE_TREESITTER_OUTLINE_H

#include "rewriters/model/lexer.h"

typedef struct Outline Outline;

typedef enum ItemKind {
    ITEM_DECLARATION,
    ITEM_PROTOTYPE, /* or what looks like one: a macro invocation, an old-style head */
    ITEM_FUNCTION,
    ITEM_MACRO,
} ItemKind;

typedef struct Item {
    ItemKind kind;
    const Outline *file;
    uint32_t index;  /* in `file->items`; not of a macro */
    Span span;       /* a macro's replacement */
    Token name;      /* of a function, a prototype or a macro */
    Span parameters; /* with the parentheses; empty for an object-like macro */
    uint32_t body;   /* the offset of a function's '{' */
    unsigned doubt;  /* how many #if branches around it a default configuration leaves out */
    bool is_static, is_typedef, is_extern, has_initializer;
} Item;

/* An item that may declare a name. */
typedef struct Entry {
    Token name;
    bool is_tag;
    const Item *item;
    const struct Entry *next; /* the one before it in the file */
} Entry;

typedef struct Include {
    const char *name;
    uint32_t offset;
    bool is_quoted;
} Include;

struct Outline {
    Arena *arena;
    const char *path;
    guint path_hash;
    GBytes *bytes; /* NUL-terminated beyond their size */
    const char *text;
    uint32_t length;
    GPtrArray *items;   /* Item, macros aside, in order */
    GHashTable *names;  /* Token to its last Entry */
    GArray *includes;   /* Include */
    bool includes_code; /* a file that is no ".h" */
};

Outline *outline_new(const char *path, GBytes *bytes);
void outline_free(Outline *self);

typedef enum Conditional {
    CONDITIONAL_NONE,
    CONDITIONAL_IF,
    CONDITIONAL_ELIF,
    CONDITIONAL_ELSE,
    CONDITIONAL_ENDIF,
} Conditional;

typedef struct Directive {
    Token word; /* "define", "if" and so on */
    Lexer rest;
    Conditional conditional;
    bool is_dead;   /* no C compiler takes the branch: #if 0, #ifdef __cplusplus */
    bool is_likely; /* it is taken when no macro is defined */
} Directive;

Directive directive_read(const char *text, Token token);

/* Moves to just before the #elif, #else or #endif that ends the current branch. */
void directive_skip_branch(Lexer *lexer);

/* A table whose keys are pointers to Token. */
GHashTable *arena_map_by_token(Arena *arena);
guint token_hash(const void *token);

static inline uint32_t token_length(Token self)
{
    return self.span.end - self.span.begin;
}

/* The character of a punctuator that has only one; else 0. */
static inline char token_mark(Token self)
{
    return (char)(self.kind == TOKEN_PUNCTUATOR && token_length(self) == 1 ? self.text[0] : 0);
}

#endif
