/* Limits, allocation and overflow: the user's options as the support code takes them. */
#ifndef REWRITERS_STRATEGIES_POLICY_H
#define REWRITERS_STRATEGIES_POLICY_H

#include "rewriters/draft/local.h"

/* The name of the `struct ur_policy` for the draft. One that the options call for is defined
 * above `first`, the first member in its file. */
const char *policy_for(Member *first);

/* An overflow value that would not mean the same in the rewritten code gets a function above
 * `member`, where its names are the user's own. This comes before the next two. */
void policy_define_overflow(Member *member, const char *linkage);

/* The head of that function. `parameters` spells the types of the member's, or is NULL. */
const char *policy_overflow_head(Member *member, Declarator result, const Declarator *parameters);

/* What a call of `member` yields when it cannot be made, or NULL if it overflows instead. */
const char *policy_overflow_value(const Member *member);

/* Whether a call of `member` aborts at a limit, though calls of other members yield values. */
bool policy_lacks_overflow_value(const Member *member);

/* Marks code that holds the text of an option, so that an error in it is known as the user's. */
Node *policy_checked(Node *code);

/* The statements by which a function yields `value`. */
Node *policy_overflow_return(Member *member, const char *value, bool has_value);

/* The allocator's first argument, for a stack that begins with a call of `member`; or NULL. */
const char *policy_context(const Member *member);

/* The size of the first chunk, in frames of `frame_size` bytes. */
size_t policy_first_frames(const Draft *draft, size_t frame_size);

#endif
