/* A lesson as plain text. */
#ifndef TOOL_EXPLAIN_TERMINAL_H
#define TOOL_EXPLAIN_TERMINAL_H

#include "tool/explain/lesson.h"

/* What the code is and how both runs ended. */
void terminal_print_summary(const Lesson *lesson);

/* The output, the two versions side by side, the steps and the memory. */
void terminal_print_details(const Lesson *lesson);

#endif
