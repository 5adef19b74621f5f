/* The directives of one file, on both sides of every #if. */
#ifndef REWRITERS_PREPROCESSOR_DIRECTIVES_H
#define REWRITERS_PREPROCESSOR_DIRECTIVES_H

#include "rewriters/text/tokens.h"

typedef struct Conditional Conditional;

typedef struct Branch Branch;
struct Branch {
    const Conditional *group;
    const Branch *parent;
    Span content;
    const char *test; /* as an #if expression; NULL for #else */
    bool is_taken;    /* by the parse, given that its parent is */
    bool is_dead;     /* under no flags: in `#if 0`, or after `#if 1` */
};

struct Conditional {
    Span span;
    const Branch *parent;
    GPtrArray *branches; /* Branch; ends with an #else, which is empty if it was left out */
};

typedef struct Directive {
    Span span;
    const char *name; /* "define", "if" and so on */
    Span operands;
    const Branch *branch; /* the one that the following text is in; NULL outside all */
} Directive;

typedef struct Directives {
    GPtrArray *all;          /* Directive */
    GPtrArray *conditionals; /* Conditional, by where they begin */
} Directives;

Directives *directives_read(Arena *arena, const Source *source);

/* The index of the first directive that begins at or after `offset`. */
guint directives_find(const Directives *self, uint32_t offset);
const Branch *directives_branch_at(const Directives *self, uint32_t offset);

/* The #include that `offset` is in, or NULL. The code that it brings is said to be there. */
const Directive *directives_include_at(const Directives *self, uint32_t offset);
bool directives_within(const Directives *self, Span span);

/* NULL stands for the whole file in all of these. */
bool branch_is_within(const Branch *self, const Branch *outer);
const Branch *branch_common(const Branch *self, const Branch *other);

/* Whether the parse took `self`, given that it took `outer`. */
bool branch_is_active(const Branch *self, const Branch *outer);

/* What must hold, for text in `known`, for `self` to be compiled too. NULL when nothing must. */
const char *branch_condition(const Branch *self, const Branch *known, Arena *arena);

const char *condition_negate(Arena *arena, const char *condition);

/* Whether the two lie in different branches of one #if. */
bool branches_exclude(const Branch *one, const Branch *other);

#endif
