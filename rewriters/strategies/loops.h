/* Self recursion as structured loops, with no goto: one loop for tail calls, and for linear
 * recursion a loop down, which pushes, and a loop up, which pops. */
#ifndef REWRITERS_STRATEGIES_LOOPS_H
#define REWRITERS_STRATEGIES_LOOPS_H

#include "rewriters/draft/local.h"

bool member_fits_loops(const Member *self);
void member_emit_loops(Member *self);

#endif
