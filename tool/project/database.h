/* A compile_commands.json. It is read here and not by libclang, which invents commands for files
 * that are not listed. Of several entries for one file, the first counts. */
#ifndef TOOL_PROJECT_DATABASE_H
#define TOOL_PROJECT_DATABASE_H

#include "tool/project/job.h"
#include "tool/report/diagnostic.h"

typedef struct Database {
    const char *path;
    GPtrArray *files;    /* the resolved paths of its C files, in its order */
    GHashTable *entries; /* each of those to its entry */
    GHashTable *nearest; /* each folder to the file listed in it or least far below it */
} Database;

/* The database in `folder` or its build/, or the nearest such above. NULL if there is none. */
const char *database_find(Arena *arena, const char *folder);

/* `path` is the file, or the folder that holds it. */
const Diagnostic *database_read(Database *self, Arena *arena, const char *path);

/* `path` itself if it is listed, or else the listed file closest to it; NULL if none is. */
const char *database_closest(const Database *self, const char *path);

/* Gives `job` the directory, flags and compiler of the `listed` file. */
const Diagnostic *database_fill(const Database *self, Arena *arena, const char *listed, Job *job);

#endif
