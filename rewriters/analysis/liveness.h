/* What must outlast each call: the values to save, and the locals to keep in the frame. Both
 * run on the tree as it is, with the calls lifted. */
#ifndef REWRITERS_ANALYSIS_LIVENESS_H
#define REWRITERS_ANALYSIS_LIVENESS_H

#include "rewriters/draft/draft.h"

/* Gives HOME_FRAME to each local that a pointer may reach during a call, and to arrays that hold
 * values across one. */
void member_find_residents(Member *self);

/* Sets Local.is_constant for the parameters that no member changes, by name. */
void draft_find_constants(Draft *self);

/* Fills Site.saved. */
void member_find_saved(Member *self);

#endif
