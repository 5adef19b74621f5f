/* What the rewrites of all cycles in one set of units share. */
#ifndef REWRITERS_SESSION_H
#define REWRITERS_SESSION_H

#include "rewriters/preprocessor/variance.h"

typedef struct Session {
    Arena *arena;
    const char *prefix; /* of the support code's names: "ur_", unless the user has taken those */
    const GPtrArray *units;
    void *context;
    /* The line that the user knows, before any macro was expanded. */
    unsigned (*original_line)(void *context, const Source *source, uint32_t offset);
    /* Reads an inactive branch: see parse_statements in tool/parse/parse.h. */
    Node *(*parse_statements)(Arena *arena, const Source *source, Span span);
    /* The unit that `text` gives under the flags of `like`. */
    const Unit *(*parse_text)(void *context, const Unit *like, const char *text);
    GHashTable *macros;       /* by Unit */
    GHashTable *variances;    /* by Unit */
    GHashTable *words;        /* by Source */
    GHashTable *effects;      /* by Function */
    GHashTable *global_names; /* those given out so far */
} Session;

/* `units` holds Unit. */
Session *session_new(Arena *arena, const GPtrArray *units);

Macros *session_macros(Session *self, const Unit *unit);

/* Variance bits of a file-scope name or a field. */
unsigned session_variance(Session *self, const Unit *unit, const char *name);

/* Whether other flags may compile other code for `function`. */
bool session_function_varies(Session *self, const Function *function);

/* The set of every word in `source`, in directives and inactive branches too. */
GHashTable *session_words(Session *self, const Source *source);

unsigned session_line(const Session *self, const Source *source, uint32_t offset);

#endif
