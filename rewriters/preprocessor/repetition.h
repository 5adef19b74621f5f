/* Finds the statements to repeat under each branch of an #if, or each definition of a macro, so
 * that every configuration has whole statements of its own. An empty span means there are none. */
#ifndef REWRITERS_PREPROCESSOR_REPETITION_H
#define REWRITERS_PREPROCESSOR_REPETITION_H

#include "rewriters/draft/draft.h"

/* The fewest statements that hold all of a group which lies around parts of them. */
Span statements_cut_by(const Member *member, const Conditional *group);

/* The innermost statement that an invocation is, or is in. */
Span statement_around(const Member *member, Span invocation);

#endif
