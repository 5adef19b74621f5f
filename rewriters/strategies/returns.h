/* A `return` that must go on with the paused caller, not leave the function. */
#ifndef REWRITERS_STRATEGIES_RETURNS_H
#define REWRITERS_STRATEGIES_RETURNS_H

#include "rewriters/draft/local.h"

/* The returns under `root` that are no tail calls, all made plain text. */
GPtrArray *member_returns_in(Member *self, const Node *root);

/* Replaces a return by the store of its value in `result`, if any, and then `jump`, if any. */
void return_redirect(Node *statement, const char *result, Node *jump);

/* Sends every return to `label`, which is to follow the body. Returns whether any goes there. */
bool member_redirect_returns(Member *self, const char *result, const char *label);

/* Jumps to the label of that one of `sites` whose constant is the value of `point`. */
Node *resume_dispatch(Member *member, const char *point, const GPtrArray *sites);

/* Whether the end of the body may be reached, under any flags. */
bool member_may_fall_off(Member *self);

/* The declaration of a variable for the member's result. */
Node *result_declaration(Member *member, const char *name);

/* Lets each temporary that only carries a result to its use be `result` itself. */
void site_share_result(const Site *site, const char *result);

#endif
