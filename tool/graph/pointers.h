/* Follows function pointers from where a function is named to where they are called. */
#ifndef TOOL_GRAPH_POINTERS_H
#define TOOL_GRAPH_POINTERS_H

#include "rewriters/model/cycle.h"
#include "tool/graph/linker.h"

typedef struct TracedCall {
    Call call;
    /* Function: the callers that hand the callee down as a callback. The call is made only while
     * one of them is on the stack. NULL if the pointer may also come from memory. */
    GPtrArray *origins;
} TracedCall;

/* TracedCall: the indirect calls of `functions`, and the callbacks that libraries make for them. */
GPtrArray *pointers_trace(Arena *arena, Linker *linker, const GPtrArray *units,
                          const GPtrArray *functions);

#endif
