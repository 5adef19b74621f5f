/* What `rewrite` says about each cycle: one line, and a warning for each refusal. */
#ifndef TOOL_REPORT_OUTCOME_H
#define TOOL_REPORT_OUTCOME_H

#include "tool/report/diagnostic.h"
#include "tool/rewrite/pipeline.h"

/* Prints "file:line:col: note: FUNCTIONS: SHAPE self recursion; " and then `fate`. */
void outcome_print_line(const Console *console, const Cycle *cycle, Severity severity,
                        const char *fate);

void outcome_print(const Console *console, const CycleOutcome *outcome);

bool outcome_leaves_recursion(const CycleOutcome *self);

#endif
