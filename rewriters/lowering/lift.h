/* Lifts each call to be replaced out of its expression, until it is a statement of the form
 * `call;` or `local = call;` whose arguments hold no such call. Short circuits and the comma
 * become statements, and loops are turned so that their conditions and steps can be. */
#ifndef REWRITERS_LOWERING_LIFT_H
#define REWRITERS_LOWERING_LIFT_H

#include "rewriters/draft/local.h"

/* Fills Member.sites, in the order of the text. */
void member_lift_calls(Member *self);

#endif
