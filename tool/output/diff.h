/* Unified diffs of bytes. Lines end at '\n' and keep their '\r', as git sees them. */
#ifndef TOOL_OUTPUT_DIFF_H
#define TOOL_OUTPUT_DIFF_H

#include "rewriters/model/arena.h"

typedef struct Bytes {
    const char *data;
    size_t length;
} Bytes;

bool bytes_equal(Bytes first, Bytes second);

/* Appends a patch for the relative `path`, or nothing if the texts are equal. It has no "diff
 * --git" line, so git applies it from the current folder and not from the repository's root. */
void diff_append(GString *out, const char *path, Bytes before, Bytes after);

#endif
