/* Under other flags a member may have another definition, which is not rewritten. The steps that
 * call it still need its step, so there it gets one that makes a native call. */
#ifndef REWRITERS_STRATEGIES_STAND_INS_H
#define REWRITERS_STRATEGIES_STAND_INS_H

#include "rewriters/strategies/task_glue.h"

void member_write_stand_ins(Member *self, Glue *glue);

/* If other flags make the callee a macro, which no step can stand for, adds an #error for them. */
void site_guard_against_macro(const Site *self, Node *above);

#endif
