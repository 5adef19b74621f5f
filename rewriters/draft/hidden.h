/* Reads a member token by token for what its tree does not show: the other meanings of macros
 * that depend on the flags, arguments that a macro drops, macros in inactive branches, and
 * branches that could not be grafted. It also ties each token that names a local to that local,
 * so that renaming reaches all of them. */
#ifndef REWRITERS_DRAFT_HIDDEN_H
#define REWRITERS_DRAFT_HIDDEN_H

#include "rewriters/draft/draft.h"

void member_read_hidden(Member *self);

#endif
