/* What `--fast` left unparsed around each function that it did parse. A proof must not take the
 * absence of such code from the model for its absence from the program. */
#ifndef TOOL_PARSE_OMISSIONS_H
#define TOOL_PARSE_OMISSIONS_H

#include "rewriters/model/unit.h"

typedef enum Omission {
    OMITS_CALLERS = 1 << 0, /* directly or through a pointer */
    OMITS_CALLEES = 1 << 1, /* likewise, but not their callees in turn */
    OMITS_CYCLES = 1 << 2,  /* unparsed code may close another cycle through it */
} Omission;

typedef struct Omissions Omissions;

Omissions *omissions_new(Arena *arena);

/* `name_hash` is the name's token_hash. `omitted` holds Omission flags, and may be 0. */
void omissions_add(Omissions *self, const char *path, guint name_hash, unsigned omitted);

/* False if `self` is NULL. True of a function that was never added, as one that a macro writes. */
bool omissions_has(const Omissions *self, const Function *function, Omission omission);

#endif
