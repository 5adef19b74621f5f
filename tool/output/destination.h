/* Where rewritten text goes: standard output, a file, a mirror of the tree, the files themselves
 * or a patch. */
#ifndef TOOL_OUTPUT_DESTINATION_H
#define TOOL_OUTPUT_DESTINATION_H

#include "tool/project/project.h"

typedef enum DestinationKind {
    DESTINATION_STANDARD_OUTPUT,
    DESTINATION_FILE,
    DESTINATION_FOLDER,
    DESTINATION_IN_PLACE,
    DESTINATION_DIFF,
} DestinationKind;

/* Paths are as the user gave them. */
typedef struct Destination {
    DestinationKind kind;
    const char *path;    /* of the file or folder */
    const char *root;    /* what the folder mirrors; NULL for the least that will do */
    const char *depfile; /* may be NULL */
} Destination;

typedef struct Delivery {
    const Project *project;
    const GPtrArray *units;   /* Unit */
    const GPtrArray *changes; /* FileChange */
    bool marks_copies;        /* an unchanged copy starts with a #line that names its original */
} Delivery;

static inline bool destination_holds_one_file(const Destination *self)
{
    return self->kind == DESTINATION_STANDARD_OUTPUT || self->kind == DESTINATION_FILE;
}

/* On an error, no file has changed. Notes go to `console`. */
const Diagnostic *destination_deliver(const Destination *self, Arena *arena, const Console *console,
                                      const Delivery *delivery);

#endif
