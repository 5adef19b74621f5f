/* The limits on what either parser takes, and the reading of a source file within them. */
#ifndef TOOL_PARSE_INPUT_H
#define TOOL_PARSE_INPUT_H

#include "tool/project/job.h"

/* SQLite's amalgamation has 9 MB. */
enum { INPUT_MAX_MEGABYTES = 64, INPUT_MAX_SECONDS = 60, INPUT_MAX_GIGABYTES_OF_MEMORY = 8 };

/* Returns NULL, or a message that names the file and says why it is no C source. The bytes are
 * NUL-terminated beyond their size. */
const char *input_read(Arena *arena, const char *path, GBytes **bytes);

/* The folders that the job's -I and -iquote flags name, as absolute paths. */
GPtrArray *input_include_folders(Arena *arena, const Job *job);

#endif
