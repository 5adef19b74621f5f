/* What a lesson found, in the words that the terminal and the page share. */
#ifndef TOOL_EXPLAIN_SENTENCES_H
#define TOOL_EXPLAIN_SENTENCES_H

#include "tool/explain/lesson.h"

/* The call, or the file and its arguments. */
const char *tell_subject(const Lesson *lesson);
const char *tell_shape(const Lesson *lesson);
const char *tell_verdict(const Lesson *lesson);

/* How the original, or the rewrite, ended. */
const char *tell_original(const Lesson *lesson);
const char *tell_rewrite(const Lesson *lesson);

/* Strings: what was cut, and whatever else a reader should not miss. */
GPtrArray *tell_notes(const Lesson *lesson);

/* Strings, by rows of MEMORY_COLUMNS, the heading first; none if nothing was measured. */
enum { MEMORY_COLUMNS = 5 };
GPtrArray *tell_memory(const Lesson *lesson);
const char *tell_memory_caption(const Lesson *lesson);

#endif
