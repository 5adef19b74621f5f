/* The limits on what either parser takes, and the reading of a source file within them. */
#ifndef TOOL_PARSE_INPUT_H
#define TOOL_PARSE_INPUT_H

#include "rewriters/model/arena.h"

/* SQLite's amalgamation has 9 MB and takes about 2 seconds. */
enum { INPUT_MAX_MEGABYTES = 64, INPUT_MAX_SECONDS = 60 };

/* Returns NULL, or a message that names the file and says why it is no C source. The bytes are
 * NUL-terminated beyond their size. */
const char *input_read(Arena *arena, const char *path, GBytes **bytes);

#endif
