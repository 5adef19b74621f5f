/* The findings that a project already has, so that only new ones fail. */
#ifndef TOOL_CHECK_BASELINE_H
#define TOOL_CHECK_BASELINE_H

#include "tool/check/report.h"

typedef struct Baseline {
    const char *folder; /* its paths start here */
    GHashTable *rules;  /* "FUNCTION FILE" to its Rule, plus one */
} Baseline;

/* `path` is resolved. */
const Diagnostic *baseline_read(Baseline *self, Arena *arena, const char *path);

/* Marks the findings that the baseline knows. */
void baseline_apply(const Baseline *self, Report *report);

/* Records the findings. Will not replace a file that is not a baseline. */
const Diagnostic *baseline_write(const Report *report, const char *path);

#endif
