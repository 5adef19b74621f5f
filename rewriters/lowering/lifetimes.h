/* Objects whose lifetime the compiler ties to a block, where generated jumps leave and enter
 * that block: cleanup attributes, compound literals, variable-length arrays and alloca. Each
 * becomes ordinary code and an ordinary local. */
#ifndef REWRITERS_LOWERING_LIFETIMES_H
#define REWRITERS_LOWERING_LIFETIMES_H

#include "rewriters/draft/local.h"

/* Whether `function` needs storage of a size that only a task's stack can give. */
bool function_needs_storage(const Function *function, const GPtrArray *calls);

/* Before the calls are lifted. */
void member_lower_cleanups(Member *self);

/* After they are. */
void member_lower_literals(Member *self);
void member_lower_storage(Member *self);

#endif
