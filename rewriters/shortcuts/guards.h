/* Base cases. In branching recursion most calls end in one, so testing it before the call saves
 * most pushes. */
#ifndef REWRITERS_SHORTCUTS_GUARDS_H
#define REWRITERS_SHORTCUTS_GUARDS_H

#include "rewriters/draft/local.h"

/* Turns a body that is all one `if` into an early return followed by the recursive part. */
void member_bring_guards_first(Member *self);

/* Tests the leading base cases at each call that pushes. Sets Member.after_guards. */
void member_test_guards_at_calls(Member *self);

#endif
