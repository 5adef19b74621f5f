/* Turns a project's jobs into units for analysis, by whichever parser serves each file. */
#ifndef TOOL_PARSE_LOAD_H
#define TOOL_PARSE_LOAD_H

#include "tool/parse/omissions.h"
#include "tool/parse/parse.h"

typedef struct LoadOptions {
    bool fast; /* tree-sitter alone */
    bool use_cache;
    unsigned threads;
    /* Names of functions that the user says are called through pointers, or make such calls;
     * NULL-terminated, or NULL. `fast` reads them even if it sees no cycle through them. */
    const char *const *kept_functions;
} LoadOptions;

typedef struct FileProblem {
    const Job *job;
    const ParseError *error; /* the first */
} FileProblem;

/* These units serve analysis, not rewriting: they lack `names`, `macros` and the text of system
 * headers, and under `fast` the functions that can have no part in a cycle. */
typedef struct Loaded {
    GPtrArray *units;     /* Unit, in the order of the jobs */
    GPtrArray *fallbacks; /* FileProblem: libclang could not compile it, so tree-sitter read it */
    GPtrArray *failures;  /* FileProblem: no parser could read it, and it has no unit */
    size_t omitted_functions; /* defined, but left out of the units by `fast` */
    /* The project is too large for `fast` to read all that bears on its cycles. Every cycle of
     * direct calls is there, but some through pointers, and some callers and helpers, are not. */
    bool is_partial;
    Omissions *omissions; /* NULL when everything was parsed */
} Loaded;

/* `arena` owns the result, units included. */
Loaded load_units(Arena *arena, const GPtrArray *jobs, LoadOptions options);

#endif
