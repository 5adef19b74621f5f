/* libclang runs in worker processes, so that a crash, a stack overflow or endless work on one file
 * is an error of that file and no more. */
#ifndef TOOL_PARSE_WORKERS_H
#define TOOL_PARSE_WORKERS_H

#include "tool/parse/parse.h"

typedef struct Batch {
    const GPtrArray *jobs;
    GHashTable *overlay;
    unsigned threads;
    unsigned seconds; /* for each file */
    bool for_analysis;
    /* If set, a worker calls it with each file that compiled, and its image. */
    void (*keep)(void *keeper, const Job *job, const Unit *unit, const GByteArray *image);
    void *keeper;
} Batch;

/* One result per job, in order. No other thread may be at work, as this forks. */
Parsed *workers_parse(const Batch *batch);

/* Parses in this process. */
Parsed compile_with_clang(const Job *job, GHashTable *overlay, bool for_analysis);

#endif
