/* Makes a member's tree from its function's, and finds its locals. In the copy, a label in a
 * block is a statement of its own, and each #if around whole statements is a NODE_ALTERNATIVES
 * that holds the inactive branches too. */
#ifndef REWRITERS_DRAFT_COPY_H
#define REWRITERS_DRAFT_COPY_H

#include "rewriters/draft/draft.h"

void member_copy_tree(Member *self);

#endif
