/* Which definition a name means, across units. */
#ifndef TOOL_GRAPH_LINKER_H
#define TOOL_GRAPH_LINKER_H

#include "rewriters/model/unit.h"

typedef struct Linker Linker;

/* A list of the definitions that a name may mean. */
typedef struct Definition Definition;
struct Definition {
    const Function *function;
    Definition *next;
};

/* Adds each function of `units` to `functions`, once however many units see it. */
Linker *linker_new(Arena *arena, const GPtrArray *units, GPtrArray *functions);

/* The function that stands for every unit's copy of `function`. */
const Function *linker_representative(const Linker *self, const Function *function);

/* What `symbol`, as `unit` declares it, may link to; NULL if nothing. Of the definitions in other
 * files, only those that share most of their path with the unit are listed. */
const Definition *linker_resolve(Linker *self, const Unit *unit, const Symbol *symbol);

/* Whether the choice is the linker's, among several files. */
bool linker_is_ambiguous(const Linker *self, const Symbol *symbol);

/* Every definition of that name, static ones too. */
const Definition *linker_named(const Linker *self, const char *name);

/* The same pointer in every unit for one field or variable, and another for each other one. */
typedef const void *Entity;
Entity linker_entity(Linker *self, const Unit *unit, const Symbol *symbol);

/* The field that a NODE_MEMBER or a NODE_ELEMENT names, or NULL. Without types, the fields of one
 * name in one folder count as one. */
Entity linker_field(Linker *self, const Unit *unit, const Node *node);

#endif
