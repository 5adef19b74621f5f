/* The gallery's lesson on how stacks grow. */
#ifndef TOOL_EXPLAIN_GROWTH_H
#define TOOL_EXPLAIN_GROWTH_H

#include "tool/explain/page.h"

/* Builds and runs recorder/urx_growth.h, and sets `measurements` to what it prints. */
const Diagnostic *growth_measure(Arena *arena, const Job *job, json_t **measurements);

#endif
