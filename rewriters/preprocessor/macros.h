/* A unit's macros, with the definitions that other flags would choose, and what each may hide. */
#ifndef REWRITERS_PREPROCESSOR_MACROS_H
#define REWRITERS_PREPROCESSOR_MACROS_H

#include "rewriters/model/unit.h"
#include "rewriters/preprocessor/directives.h"

typedef struct Definition {
    const char *name;
    Place place; /* of the name */
    const Branch *branch;
    GPtrArray *parameters; /* names; NULL for an object-like macro */
    bool is_variadic;
    Tokens body;
} Definition;

/* How text treats a name. */
typedef enum Usage { USAGE_READ = 1, USAGE_WRITE = 2, USAGE_ADDRESS = 4 } Usage;

/* What some definitions do, with those of the macros that they use. */
typedef struct MacroFacts {
    GHashTable *words;       /* each free name or keyword, to its Usage bits */
    unsigned argument_usage; /* Usage bits, of any argument */
    bool runs_code;          /* it takes arguments, calls, stores or holds statements */
    bool spells_arguments;   /* it may stringify or paste one, or make it a field or a label */
    bool pastes;
    bool has_literal; /* a compound one */
    bool has_list;    /* a comma outside brackets: it may stand for several things */
    bool declares;    /* it may declare a variable that outlives it */
    bool varies;      /* other flags may give it another meaning */
} MacroFacts;

typedef struct Macro {
    const char *name;
    GPtrArray *definitions; /* Definition; empty for a built-in or -D macro */
    MacroFacts *all, *unseen;
} Macro;

typedef struct Macros Macros;

Macros *macros_read(Arena *arena, const Unit *unit);
const Directives *macros_directives(Macros *self, const Source *source);

/* NULL if `name` is a macro in no configuration. */
Macro *macros_find(Macros *self, const char *name);
Macro *macros_find_token(Macros *self, Token token);

const MacroFacts *macros_facts(Macros *self, Macro *macro);

/* The part of the facts that a parse under the present flags does not show. */
const MacroFacts *macros_unseen_facts(Macros *self, Macro *macro);

/* Whether one of `words`, which are separated by spaces, is among the facts. */
bool macro_facts_hold(const MacroFacts *self, const char *words);

/* Whether any macro named in `span` depends on the flags. */
bool macros_any_varies_in(Macros *self, const Source *source, Span span);

/* Whether the macro's own definitions differ between branches of an #if. */
bool macro_has_alternatives(const Macro *self);

/* Whether every definition gives its one argument's truth, as those of likely() do. */
bool macro_is_hint(const Macro *self);

/* Whether any macro named in `span` runs code that depends on the flags. `assert` does not count:
 * it changes nothing in a program that goes on. */
bool macros_vary_in(Macros *self, const Source *source, Span span);

/* The definition whose name is at `place`, or NULL. */
const Definition *macros_definition_at(Macros *self, Place place);

/* The position of `token` among the parameters, or -1. */
int definition_parameter(const Definition *self, Token token);

/* If a variable's declaration seems to begin at `index`, the index of its name; else -1. */
int declared_name_at(Tokens tokens, int index);

/* Usage bits for the name at `index`, from the tokens around it; 0 for a field, tag or label. */
unsigned usage_of_token(Tokens tokens, int index);

#endif
