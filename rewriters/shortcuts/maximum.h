/* A height: each return is a small constant, or the greatest of some calls' results plus one. The
 * constants are then added up on the way down, one variable keeps the greatest total, and the last
 * call of each return becomes a tail call. No total passes the result, so none overflows. */
#ifndef REWRITERS_SHORTCUTS_MAXIMUM_H
#define REWRITERS_SHORTCUTS_MAXIMUM_H

#include "rewriters/draft/local.h"

/* Sets Member.accumulator and Member.depth. */
bool member_track_maximum(Member *self);

/* After the other saved values are found: the depth is live in the callee, where they cannot see.
 */
void member_save_depth(Member *self);

#endif
