/* The project's files as expansions change them, parsed again each time, with the way back from
 * any place in them to the file that the user has. */
#ifndef TOOL_REWRITE_VERSIONS_H
#define TOOL_REWRITE_VERSIONS_H

#include "tool/rewrite/pipeline.h"

typedef struct Versions {
    Arena *arena;
    const RewriteRequest *request;
    GPtrArray *units;      /* Unit, one per job */
    GHashTable *overlay;   /* the GString of each changed path */
    GHashTable *history;   /* by path: the list of each round's applied edits */
    GHashTable *functions; /* of `units`, by function_key */
} Versions;

Versions versions_new(Arena *arena, const RewriteRequest *request);

/* Groups edits into one list per file, in the order of their paths. */
GPtrArray *edits_by_file(Arena *arena, const GPtrArray *edits);

/* Makes `text` the content of the file that the applied `edits` changed. */
void versions_set(Versions *self, GPtrArray *edits, GString *text);

/* Parses the units that see a file set since the last time. Returns their ParseError list. */
GPtrArray *versions_parse(Versions *self, const GPtrArray *files);

uint32_t versions_original_offset(const Versions *self, const char *path, uint32_t offset);

/* Stays the same for a function however its file changes. */
char *function_key(Arena *arena, const Function *function);

#endif
