/* Turns the expansions that a draft asked for into edits.
 *
 * A macro that other flags define differently must not be frozen in its present meaning. Where
 * the invocation is in a simple statement, that statement is repeated under each definition's
 * condition; elsewhere, and in large cycles, an #error guards the condition that was assumed. */
#ifndef REWRITERS_PREPROCESSOR_EXPANSIONS_H
#define REWRITERS_PREPROCESSOR_EXPANSIONS_H

#include "rewriters/draft/draft.h"

/* Adds to `edits`. Returns false if they change the tree on purpose, as those for `assert` do. */
bool member_write_expansions(Member *self, GPtrArray *edits);

#endif
