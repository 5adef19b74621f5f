/* From parsed units to new file contents: plan, expand macros, edit, and check the result by
 * parsing it again. Nothing is printed or written here. */
#ifndef TOOL_REWRITE_PIPELINE_H
#define TOOL_REWRITE_PIPELINE_H

#include "rewriters/rewrite.h"
#include "tool/graph/graph.h"
#include "tool/parse/parse.h"

typedef struct RewriteRequest {
    const GPtrArray *jobs;   /* Job */
    const GPtrArray *units;  /* Unit, one per job, all without errors */
    const Graph *graph;      /* of `units` */
    const GPtrArray *cycles; /* Cycle: those of `graph` that the user asked for */
    unsigned threads;
    void *context; /* for the two callbacks */
    bool (*may_edit)(void *context, const char *path);
    RewriteOptions (*options_for)(void *context, const Cycle *cycle);
} RewriteRequest;

/* Places and functions are those of the request's units. */
typedef struct CycleOutcome {
    const Cycle *cycle;
    const char *strategy; /* such as "loop" or "explicit stack"; NULL if nothing was rewritten */
    size_t frame_size;    /* in bytes, the largest; 0 with no stack */
    GPtrArray *refusals;  /* Refusal: why members stay as they are */
    GPtrArray *remaining; /* Cycle: what still recurses on the native stack */
    GPtrArray *warnings;  /* Refusal: branches of #if that now hold an #error */
    GPtrArray *calls;     /* CallNote */
} CycleOutcome;

typedef struct FileChange {
    const Source *original;
    GString *text;
} FileChange;

typedef struct RewriteResult {
    GPtrArray *outcomes; /* CycleOutcome, one per requested cycle */
    GPtrArray *changes;  /* FileChange, by path */
    /* Set when nothing may be written: an option does not fit the code, or an internal error. */
    const char *error;
} RewriteResult;

RewriteResult pipeline_run(Arena *arena, const RewriteRequest *request);

#endif
