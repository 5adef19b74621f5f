/* Decides where each local is declared and what it is called. A local stays as it is written
 * unless something forces a change: a jump past its initializer in C89, a `const` that a restore
 * would break, a namesake that hides it at a call, or a style that has no nested blocks. */
#ifndef REWRITERS_LOWERING_HOMES_H
#define REWRITERS_LOWERING_HOMES_H

#include "rewriters/draft/local.h"

/* Sets Piece.is_spine on the statements that generated jumps enter. */
void member_mark_spine(Member *self);

/* The textbook style keeps in the frame whatever can be named there. */
void member_fill_frame(Member *self);

/* Gives `local` a name that it can have throughout the function, and makes that its home. */
void local_hoist(Local *local);

/* `has_labels` tells whether calls resume by jumping into blocks. */
void member_choose_homes(Member *self, bool has_labels);

#endif
