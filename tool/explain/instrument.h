/* Puts the probes of recorder/urx_probes.h into a version. Text is only ever inserted, and on the
 * same line, so __LINE__ and the compiler's messages stay true. */
#ifndef TOOL_EXPLAIN_INSTRUMENT_H
#define TOOL_EXPLAIN_INSTRUMENT_H

#include "tool/explain/version.h"

typedef enum Probing {
    PROBE_LEVELS, /* only where the original's calls begin, so that its frames keep their size */
    PROBE_CALLS,  /* the original's calls, statements and returns */
    PROBE_LOOP,   /* the textbook rewrite's pushes, statements and pops */
} Probing;

/* Functions and call sites are numbered as in `cycle`. */
GString *instrument(Arena *arena, const Version *version, const Cycle *cycle, Probing probing);

#endif
