/* A group of functions that can all reach each other through calls. */
#ifndef REWRITERS_MODEL_CYCLE_H
#define REWRITERS_MODEL_CYCLE_H

#include "rewriters/model/unit.h"

typedef struct Call {
    const Function *caller, *callee;
    const Node *node; /* an indirect call has one Call per traced target */
    bool is_indirect;
} Call;

typedef struct Cycle {
    GPtrArray *members; /* Function, by path and then offset */
    GPtrArray *calls;   /* Call, from member to member, by caller and then offset */
} Cycle;

/* The groups that `calls` make among `functions`, ordered by first member. Calls that name other
 * functions are ignored. */
GPtrArray *cycles_find(Arena *arena, const GPtrArray *functions, const GPtrArray *calls);

#endif
