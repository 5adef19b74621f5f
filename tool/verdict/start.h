/* Where a counter or a limit starts from. Counting down to zero is a guard if the count begins at
 * a constant, and is plain recursion on a number if it begins at whatever the caller has. */
#ifndef TOOL_VERDICT_START_H
#define TOOL_VERDICT_START_H

#include "tool/verdict/component.h"

typedef struct Start {
    bool has_number;
    Interval numbers;   /* covers the starts that are known as numbers */
    bool is_configured; /* some start is a setting, by its name */
    bool is_unknown;    /* some start is neither */
    bool is_open;       /* callers that are not in sight may choose others */

    bool is_stepped_elsewhere; /* code that the cycle does not call also moves the counter */
} Start;

/* `measure` is a single parameter or the counter in memory. */
Start start_of(const Measure *measure);

/* Whether a call of the cycle that is no longer in the component enters it with another value. */
bool start_is_reentered(const Measure *measure);

static inline bool start_is_known(Start self)
{
    return !self.is_unknown && (self.has_number || self.is_configured);
}

#endif
