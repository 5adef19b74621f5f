/* What keeps a function or a call from being rewritten, as far as that shows before any attempt. */
#ifndef REWRITERS_OBSTACLES_H
#define REWRITERS_OBSTACLES_H

#include "rewriters/rewrite.h"

/* Each returns NULL if there is none. */
Refusal *obstacle_in_function(Arena *arena, const Cycle *cycle, const Function *function);

bool function_calls_setjmp(const Function *function);

/* Whether a traced target is one that the call could not survive, as from a table of casts. */
bool call_is_impossible(const Call *call);

/* `targets` holds the cycle's Call for each function that one call may reach. */
Refusal *obstacle_at_call(Arena *arena, const GPtrArray *targets);

#endif
