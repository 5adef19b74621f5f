/* A parameter that only the calls change, each by a constant step, is not saved: when a call
 * returns, the step is undone. Linear recursion on a count then stores nothing at all. */
#ifndef REWRITERS_SHORTCUTS_STEPS_H
#define REWRITERS_SHORTCUTS_STEPS_H

#include "rewriters/draft/local.h"

/* Fills Site.steps, while the arguments are as the user wrote them. */
void member_read_steps(Member *self);

/* After the saved values are found. Leaves in Site.steps only those that replace one. */
void member_choose_steps(Member *self);

void site_append_undoing(const Site *site, Node *out);

#endif
