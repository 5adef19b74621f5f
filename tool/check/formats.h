/* Each prints a whole report on its `output`. */
#ifndef TOOL_CHECK_FORMATS_H
#define TOOL_CHECK_FORMATS_H

#include "tool/check/report.h"

/* lines.c */
void print_text(const Report *report);
void print_github(const Report *report);
void print_dot(const Report *report);

/* documents.c */
void print_json(const Report *report);
void print_sarif(const Report *report);
void print_gitlab(const Report *report);

#endif
