/* Where a function's result only ever sums, multiplies or bitwise combines those of its calls,
 * one variable collects the terms of all the calls, and the last call of each return becomes a
 * tail call. It also takes the place of a local that only collects the result. It is unsigned, so
 * the new order cannot overflow; floating point is left alone. */
#ifndef REWRITERS_SHORTCUTS_ACCUMULATE_H
#define REWRITERS_SHORTCUTS_ACCUMULATE_H

#include "rewriters/draft/local.h"

bool member_accumulate(Member *self);

/* Whether the result is an integer that no promotion widens, under any flags. */
bool member_returns_plain_integer(Member *self);

/* The function's result, from its accumulator. */
Node *member_accumulated(Member *self);

#endif
