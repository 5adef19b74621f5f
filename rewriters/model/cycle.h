/* A group of functions that can all reach each other through calls. */
#ifndef REWRITERS_MODEL_CYCLE_H
#define REWRITERS_MODEL_CYCLE_H

#include "rewriters/model/unit.h"

typedef struct Call {
    const Function *caller, *callee;
    const Node *node; /* an indirect call has one Call per traced target */
    bool is_indirect;
    /* `node` does not itself enter `callee`, so no edit there can replace the call: a library
     * function such as qsort calls back, `node` is a NODE_VARIABLE with a cleanup attribute, or
     * several files define the callee. */
    bool is_opaque;
} Call;

typedef struct Cycle {
    GPtrArray *members; /* Function, by path and then offset */
    GPtrArray *calls;   /* Call, from member to member, by caller and then offset */
} Cycle;

/* The groups that `calls` make among `functions`, ordered by first member. Calls that name other
 * functions are ignored. */
GPtrArray *cycles_find(Arena *arena, const GPtrArray *functions, const GPtrArray *calls);

/* Orders functions by path, offset and name; takes pointers to them, as g_ptr_array_sort gives. */
int function_compare(const void *left, const void *right);

#endif
