/* Calls after which the caller has nothing left to do, and so needs no frame. */
#ifndef REWRITERS_SHORTCUTS_TAIL_H
#define REWRITERS_SHORTCUTS_TAIL_H

#include "rewriters/draft/local.h"

void member_find_tail_calls(Member *self);

/* Makes `site` a tail call with no destination. */
void site_make_tail(Site *site);

/* Makes `site` a call whose value is not used. */
void site_drop_result(Site *site);

/* Whether the declaration of `local` can go once nothing mentions it. */
bool local_can_vanish(const Local *local);

/* Gives HOME_NOWHERE to a local that nothing mentions any more. */
void local_drop_if_unused(Local *local);

/* Whether the tree shows all that any flags can compile of the member. The shortcuts that move
 * code need that. */
bool member_is_fully_known(const Member *self);

/* The statement that runs after `statement`: the body itself at the end of the function, and
 * NULL at the end of a loop's body. */
Node *piece_statement_after(Node *statement);

/* Whether `statement` only declares variables, and does nothing. */
bool piece_is_bare_declaration(const Node *statement);

bool piece_holds_site(const Node *root);

unsigned member_count_pushes(const Member *self);
bool member_calls_in_loop(const Member *self);

#endif
