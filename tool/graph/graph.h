/* The call graph of a whole program. A function that several units see in one header is one
 * function, represented by the first unit's. */
#ifndef TOOL_GRAPH_GRAPH_H
#define TOOL_GRAPH_GRAPH_H

#include "rewriters/model/cycle.h"

typedef struct Graph {
    GPtrArray *functions;    /* Function, by path and then offset */
    GPtrArray *calls;        /* Call: every evaluated call to one of them, direct or traced */
    GPtrArray *cycles;       /* Cycle; a callback counts only for the callers that pass it */
    size_t unresolved_calls; /* indirect calls with no traced target */
    struct Linker *linker;
} Graph;

/* `units` holds Unit. */
Graph *graph_build(Arena *arena, const GPtrArray *units);

/* As graph_build. `declared` maps a name to the GPtrArray of the names of the functions that it
 * may call: the name of a pointer, of a field, of a library function or of a defined one. */
Graph *graph_build_with(Arena *arena, const GPtrArray *units, GHashTable *declared);

/* The definition that `symbol`, a function as `unit` declares it, links to. NULL when there is
 * none, or when several files define it and so the linker's choice is unknown. */
const Function *graph_definition(const Graph *self, const Unit *unit, const Symbol *symbol);

#endif
