/* Expands one macro invocation by one level (C11 6.10.3), keeping the layout and the comments of
 * the definition and of the arguments. The caller proves the result by parsing it. */
#ifndef REWRITERS_PREPROCESSOR_SUBSTITUTE_H
#define REWRITERS_PREPROCESSOR_SUBSTITUTE_H

#include "rewriters/preprocessor/macros.h"

typedef struct Substitution {
    Arena *arena;
    Macros *macros;
    const char *line_break; /* a line ending and the indentation of the invocation */
    const char *indent;     /* one level of it */
    unsigned line;          /* for a pasted __LINE__ */
} Substitution;

/* `invocation` begins with the macro's name; what follows the name or its arguments is kept.
 * Returns NULL if the arguments do not fit the definition. */
char *substitute(const Substitution *self, const Definition *definition, const char *invocation);

/* The index of the last token of an invocation of `macro` at `index`; -1 if it is not invoked. */
int invocation_last_token(const Macro *macro, Tokens tokens, int index);

/* The one definition that the present flags select; NULL if that depends on the place. */
const Definition *macro_active_definition(const Macro *self);

#endif
