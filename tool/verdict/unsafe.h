/* What can be said of a cycle that no rule bounds. */
#ifndef TOOL_VERDICT_UNSAFE_H
#define TOOL_VERDICT_UNSAFE_H

#include "tool/verdict/program.h"

/* Call: the cycles among those functions of which every path calls another of them. */
GPtrArray *unsafe_endless_calls(Program *program, Arena *arena, const Cycle *cycle);

/* How much an argument says about the depth, from least to most. */
typedef enum Clarity { CLARITY_NONE, CLARITY_NUMBER, CLARITY_POINTER, CLARITY_LINK } Clarity;

/* What a call descends into, such as "`node->next`"; NULL if its arguments do not say. */
const char *unsafe_follows(Arena *arena, const Call *call, Clarity *clarity);

#endif
