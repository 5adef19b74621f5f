/* The two parsers. Both fill the model. libclang runs in forked processes, so call it while no
 * other thread is at work; tree-sitter may run on several threads at once. */
#ifndef TOOL_PARSE_PARSE_H
#define TOOL_PARSE_PARSE_H

#include "tool/project/job.h"

typedef struct ParseError {
    const char *path; /* NULL when the error has no place */
    uint32_t offset;
    const char *message;
    const char *rendered; /* as the compiler would print it, with the source line and a caret */
} ParseError;

typedef struct Parsed {
    Unit *unit;        /* always there, and owns the errors; its trees are empty after an error */
    GPtrArray *errors; /* ParseError */
} Parsed;

/* `overlay` maps absolute paths to the GString that stands in for each file; it may be NULL. */
Parsed parse_with_clang(const Job *job, GHashTable *overlay);

/* Parses `jobs` up to `threads` at a time, within the limits on size, nesting and time. Returns
 * one result per job, in order; the caller frees the array and each unit. */
Parsed *parse_all_with_clang(const GPtrArray *jobs, GHashTable *overlay, unsigned threads);

/* Reads one file with tree-sitter alone. */
Parsed parse_with_tree_sitter(const Job *job);

/* Reads `span` of `source` with tree-sitter as statements, into a NODE_SEQUENCE with that span.
 * Returns NULL if it is not a run of whole statements. Each variable declared in it gets a new
 * Symbol, with its type's kind as far as the declarator shows. Every NODE_NAME is left without a
 * symbol, for the caller to resolve. */
Node *parse_statements(Arena *arena, const Source *source, Span span);

#endif
