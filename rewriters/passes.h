/* The order of the passes over a draft, and the choice of its strategy. */
#ifndef REWRITERS_PASSES_H
#define REWRITERS_PASSES_H

#include "rewriters/draft/draft.h"

/* Fills Draft.edits, unless a member asks for expansions or is refused. Returns the name of the
 * strategy. */
const char *draft_run_passes(Draft *self, const GPtrArray *calls, bool may_merge);

#endif
