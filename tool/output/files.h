/* Writes several files, all or none. Each is first written beside its place under a hidden name,
 * and only when all are on disk are they renamed. Interrupts wait meanwhile. */
#ifndef TOOL_OUTPUT_FILES_H
#define TOOL_OUTPUT_FILES_H

#include "tool/output/diff.h"
#include "tool/report/diagnostic.h"

typedef struct OutputFile {
    const char *path; /* resolved, so that a link to it stays a link */
    Bytes text;
    /* What the file held when it was read. If it has since been edited, nothing is written. */
    const Source *replaces;
    const char *modelled_on; /* a new file takes this one's permissions; may be NULL */
} OutputFile;

/* Whether `path` is a regular file with exactly that content. */
bool file_holds(const char *path, Bytes text);

/* `files` holds OutputFile. Missing folders are made; existing files keep their mode and owner. */
const Diagnostic *files_write(Arena *arena, PathNames *names, const GPtrArray *files);

#endif
