/* Which files are the project's own. A header that is not a system header may still be another
 * library's, reached through -I, or be generated; edits to those would do harm or be lost. */
#ifndef TOOL_PROJECT_OWNERSHIP_H
#define TOOL_PROJECT_OWNERSHIP_H

#include "tool/project/project.h"

typedef enum Owner {
    OWNER_PROJECT,
    OWNER_NOT_ASKED, /* excluded, or a source file that was read only for a header's sake */
    OWNER_BUILD,
    OWNER_OTHER,
} Owner;

typedef struct Ownership {
    const Project *project;
    GPtrArray *roots;       /* the folders that are the project's */
    GHashTable *bystanders; /* the set of the paths that were read only for a header's sake */
} Ownership;

/* `jobs` holds Job: those that were parsed. */
Ownership ownership_of(const Project *project, const GPtrArray *jobs);

Owner ownership_owner(const Ownership *self, const char *path);

bool path_is_system_header(const char *path);

#endif
