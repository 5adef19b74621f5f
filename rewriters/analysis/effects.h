/* What running an expression or calling a function can do that another can notice. */
#ifndef REWRITERS_ANALYSIS_EFFECTS_H
#define REWRITERS_ANALYSIS_EFFECTS_H

#include "rewriters/session.h"

typedef enum Effect {
    EFFECT_READS = 1,        /* memory that a call could change */
    EFFECT_WRITES = 2,       /* such memory; or it does I/O, or may not come back */
    EFFECT_WRITES_LOCAL = 4, /* a local whose address is never taken */
    EFFECT_MAY_JUMP = 8,     /* out of its callers, by longjmp */
} Effect;

/* Effect bits of a tree of pieces. */
unsigned effects_of(const Node *piece);

/* Effect bits of a call, under any flags. */
unsigned effects_of_call(Session *session, const Function *function);

/* The same for the members of one cycle, which all reach the same code. */
unsigned effects_of_cycle(Session *session, const GPtrArray *functions);

/* The name of the variable that an lvalue is or is part of; NULL if it is reached by a pointer. */
const Node *storage_root(const Node *lvalue);

#endif
