/* In a merged cycle, only the calls that close a cycle need to push. A call of any other member
 * is held: what it would save stays in variables, and one more variable tells the callee where to
 * return. A call that does push then saves those of all its held callers in its one frame. */
#ifndef REWRITERS_SHORTCUTS_HELD_H
#define REWRITERS_SHORTCUTS_HELD_H

#include "rewriters/draft/local.h"

typedef struct Held Held;

/* After homes are chosen. Sets Site.is_held, and adds to Site.saved and `declarations`. */
Held *draft_hold_calls(Draft *draft, GPtrArray *declarations);

/* What takes the place of a push: for a held call, and for a tail call of a held member. */
void held_append_call(const Held *self, const Site *site, Node *out);
void held_append_restores(const Held *self, const Site *site, Node *out);

/* The jumps back to the held calls of `member`. They fall through if it was reached otherwise. */
void held_append_returns(const Held *self, Member *member, Node *out);

#endif
