/* After `if (callee == walk) ... else`, the call `callee(x)` is not one of `walk`. Rewritten code
 * takes recursive targets out of an indirect call in just this way. */
#ifndef TOOL_GRAPH_COMPARISONS_H
#define TOOL_GRAPH_COMPARISONS_H

#include "rewriters/model/unit.h"

typedef struct Comparisons Comparisons;

Comparisons *comparisons_new(Arena *arena);

/* Whether every path to the indirect `call` finds that its pointer is not `target`. */
bool comparisons_rule_out(Comparisons *self, const Function *caller, const Node *call,
                          const Function *target);

#endif
