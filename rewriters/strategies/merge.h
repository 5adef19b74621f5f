/* Mutual recursion in one function. The members keep their heads and become thin entries to it;
 * it follows the last of them, where all that any of them uses has been declared. */
#ifndef REWRITERS_STRATEGIES_MERGE_H
#define REWRITERS_STRATEGIES_MERGE_H

#include "rewriters/draft/local.h"

typedef struct Merge Merge;

/* Whether each member's text means the same after the last one, and their frames fit one size. */
bool draft_can_merge(Draft *self);

/* Gives parameters and labels names that hold throughout the merged function. Parameters of one
 * name and type become one. */
void draft_unify_names(Draft *self);

bool members_share_result_type(const Draft *draft);

/* Adds what the merged function must declare. */
Merge *merge_new(Draft *draft, GPtrArray *declarations);

/* The jump to the member that was called from outside. */
Node *merge_entry_dispatch(const Merge *self);

/* Hands the result of the outermost call to the merged function's caller. */
void merge_append_result(Member *member, Node *out);

/* Ends `body`, and writes the merged function and the entries. */
void merge_finish(Merge *self, Node *body);

#endif
