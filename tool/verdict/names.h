/* What a name says about a number. Code cannot tell a limit that someone configured from the size
 * of the input: `depth < max_depth` and `i < count` have one shape. Names settle that alone; they
 * never stand in for the proof that a counter moves and is checked. */
#ifndef TOOL_VERDICT_NAMES_H
#define TOOL_VERDICT_NAMES_H

#include <stdbool.h>

/* depth, nesting, retries, fuel and so on. */
bool name_is_depth(const char *name);

/* max, limit and so on. */
bool name_is_limit(const char *name);

/* A limit on a depth, such as max_depth, or what is left of one. */
bool name_is_allowance(const char *name);

/* In capitals, as a macro is that a parser without a preprocessor cannot expand, and not
 * the end of a type's range. */
bool name_is_macro(const char *name);

#endif
