/* One file to parse, and how the project compiles it. */
#ifndef TOOL_PROJECT_JOB_H
#define TOOL_PROJECT_JOB_H

#include "rewriters/model/unit.h"

typedef struct Job {
    const char *path;      /* absolute, symbolic links resolved */
    const char *directory; /* relative paths in `flags` start here */
    /* NULL-terminated, without the compiler, the source and whatever writes files. Warning flags
     * stay; the parser overrides them. */
    const char *const *flags;
    Compiler compiler;
    const char *database; /* the compile database that the flags come from, or NULL */
    /* The file only lies in a given folder, and nothing says that it compiles on its own: it is a
     * header, or the compile database does not list it. */
    bool is_stray;
    bool lists_members; /* fill Type.members, which reads every type that a field leads to */
} Job;

#endif
