/* The general rewriter. A call pushes a frame, assigns the parameters and jumps to the callee's
 * entry; a return pops a frame and jumps to where it was pushed. The members of a mutual cycle
 * become blocks of one function. */
#ifndef REWRITERS_STRATEGIES_JUMPS_H
#define REWRITERS_STRATEGIES_JUMPS_H

#include "rewriters/draft/local.h"

void draft_emit_jumps(Draft *draft);

#endif
