/* Where the address of a local goes. */
#ifndef REWRITERS_ANALYSIS_ESCAPE_H
#define REWRITERS_ANALYSIS_ESCAPE_H

#include "rewriters/draft/draft.h"

/* The expression that yields the address of `object` or of a part of it, or NULL. */
const Node *address_taken_of(const Node *object);

/* Whether the pointer that `address` yields may outlive its full expression. */
bool address_is_kept(const Draft *draft, const Node *address);

/* Sets Local.is_addressed. */
void member_find_addressed(Member *self);

#endif
