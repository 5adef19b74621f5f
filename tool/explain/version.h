/* One version of the program that a lesson is about: the original, or a rewrite of it. */
#ifndef TOOL_EXPLAIN_VERSION_H
#define TOOL_EXPLAIN_VERSION_H

#include "tool/rewrite/pipeline.h"

/* With --call, the linker starts the program here and not at its own `main`. */
#define CALL_FUNCTION "__wrap_main"

typedef struct Version {
    const Unit *unit;
    const Source *source;
    GPtrArray *functions; /* Function: the cycle's members, and what they were merged into */
    const Function *call; /* CALL_FUNCTION, or NULL */
    GArray *origins;      /* unsigned, by line: the original's line, or 0 for a #line directive */
    bool is_rewrite;
} Version;

/* Parses `text` in place of the job's file, followed by a function that evaluates `call`, which
 * may be NULL. Returns the first error, or NULL. */
const ParseError *version_parse(Version *self, Arena *arena, const Job *job, const char *text,
                                size_t length, const char *call);

/* Sets `functions`. `original` is the unit that `cycle` belongs to. */
void version_find_functions(Version *self, Arena *arena, const Cycle *cycle, const Unit *original);

/* The expression of --call. */
const Node *version_call_expression(const Version *self);

/* The line of the original that `offset` stands for. */
unsigned version_origin(const Version *self, uint32_t offset);

/* The position of the member of that name, or -1. */
int cycle_position(const Cycle *cycle, const char *name);

#endif
