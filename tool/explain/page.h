/* Self-contained pages. Each is the one template with its data as JSON, and is drawn by script. */
#ifndef TOOL_EXPLAIN_PAGE_H
#define TOOL_EXPLAIN_PAGE_H

#include "tool/explain/lesson.h"

#include <jansson.h>

/* The data that page/trace.js describes as Lesson. */
json_t *page_data(const Lesson *lesson);

/* A JSON string of any bytes; null for NULL. */
json_t *page_text(Arena *arena, const char *text);

/* Frees `data`. */
GString *page_render(Arena *arena, json_t *data);

#endif
