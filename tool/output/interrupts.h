/* Makes Ctrl-C and its like wait while there are files that the program must not leave behind.
 * Long work asks whether one is waiting, and gives up; the release then ends the program. */
#ifndef TOOL_OUTPUT_INTERRUPTS_H
#define TOOL_OUTPUT_INTERRUPTS_H

#include <signal.h>
#include <stdbool.h>

/* Returns what interrupts_release takes. */
sigset_t interrupts_hold(void);
void interrupts_release(const sigset_t *before);

bool interrupts_are_waiting(void);

#endif
