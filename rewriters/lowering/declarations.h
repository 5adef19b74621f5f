/* Takes declarations apart, and puts each local where its home is. */
#ifndef REWRITERS_LOWERING_DECLARATIONS_H
#define REWRITERS_LOWERING_DECLARATIONS_H

#include "rewriters/draft/local.h"

/* Makes the declaration of `variable` one declaration per variable, each of them made anew, and
 * returns that of `variable`. */
Node *declaration_isolate(Node *variable);

/* Turns `for (start; ...)` into `{ start; for (; ...) }`. */
void loop_move_start_out(Node *loop);

Node *local_zeroing(Local *local);

/* Carries out Local.home, must_redeclare and needs_zero, and declares the temporaries. */
void member_move_declarations(Member *self);

/* Moves a statement, with its comments, to the end of `list`. */
void declaration_move(Node *declaration, GPtrArray *list, const Branch *known);

/* Makes the finished `root` valid where labels and declarations meet statements. */
void mend_statement_order(Node *root, bool mixes_declarations);

#endif
