/* Describes types to the recorder, as the arrays that recorder/urx_probes.h declares. */
#ifndef TOOL_EXPLAIN_TYPE_TABLE_H
#define TOOL_EXPLAIN_TYPE_TABLE_H

#include "rewriters/model/type.h"

typedef struct TypeTable {
    GPtrArray *types;    /* Type, by index */
    GHashTable *indices; /* Type to its index */
} TypeTable;

TypeTable type_table_new(Arena *arena);
unsigned type_table_index(TypeTable *self, const Type *type);

/* Appends the definitions, with every type that those given so far lead to. */
void type_table_write(TypeTable *self, GString *out);

#endif
