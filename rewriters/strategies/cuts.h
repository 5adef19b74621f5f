/* Chooses the calls of a task that pause their callers, so that the other calls form no cycle. A
 * pause is slow, so they should be few and rare: calls on the way to an error first, and then
 * those that go against the order of Eades, Lin and Smyth's heuristic for feedback arcs. */
#ifndef REWRITERS_STRATEGIES_CUTS_H
#define REWRITERS_STRATEGIES_CUTS_H

#include "rewriters/draft/draft.h"

/* Sets Site.is_deferred. */
void draft_choose_cuts(Draft *self);

#endif
