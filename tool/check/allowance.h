/* Comments that accept a recursion and say why. One on a function covers its whole group; one on a
 * call covers the cycles through that call. */
#ifndef TOOL_CHECK_ALLOWANCE_H
#define TOOL_CHECK_ALLOWANCE_H

#include "rewriters/model/cycle.h"
#include "tool/report/diagnostic.h"

typedef struct Allowances {
    GHashTable *files; /* path to a table from line number to reason */
    GPtrArray *errors; /* Diagnostic */
} Allowances;

/* `units` holds Unit. */
Allowances allowances_read(Arena *arena, const GPtrArray *units);

/* The reason given, or NULL. */
const char *allowance_of_function(const Allowances *self, const Function *function);
const char *allowance_of_call(const Allowances *self, const Call *call);

#endif
