/* The rewriter for cycles that cannot share a loop: large ones, those across files or #ifs, and
 * those with variadic members or variable-length storage. Each body stays where it is, as a
 * "step" that can pause itself into a frame and resume from it. Steps call each other natively,
 * so code that does not really recurse runs much as before. */
#ifndef REWRITERS_STRATEGIES_TASK_H
#define REWRITERS_STRATEGIES_TASK_H

#include "rewriters/draft/local.h"

void draft_emit_task(Draft *self);

#endif
