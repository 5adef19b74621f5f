/* The rewriter's one entry: from a cycle to edits. It does no I/O. */
#ifndef REWRITERS_REWRITE_H
#define REWRITERS_REWRITE_H

#include "rewriters/model/cycle.h"
#include "rewriters/options.h"
#include "rewriters/runtime/support.h"

typedef struct Refusal {
    const Function *function;
    Place place;
    const char *reason; /* says what to do next, where there is something */
    bool is_of_call;    /* only one call in the function stays as it is */
} Refusal;

/* What became of one recursive call. */
typedef struct CallNote {
    const Function *function;
    Place place;
    const char *label; /* at which the caller resumes */
    const char *saved; /* the locals that last across it, separated by commas */
    bool is_tail;
} CallNote;

typedef struct CycleRewrite {
    /* Edit, each owned by a Function. While there are expansions, nothing else here counts: apply
     * them, parse again, and ask again. */
    GPtrArray *expansions, *edits;
    GHashTable *reshaped; /* the set of functions whose trees the expansions change on purpose */
    GPtrArray *uses;      /* SupportUse, one per rewritten function */
    GPtrArray *refusals, *warnings; /* Refusal */
    GPtrArray *remaining;           /* Cycle: what still recurses on the native stack */
    GPtrArray *calls;               /* CallNote */
    const char *strategy;           /* NULL if nothing was rewritten */
    size_t frame_size;
    bool is_merged;
} CycleRewrite;

/* The functions of `refusals` stay as they are. */
CycleRewrite rewrite_cycle(Session *session, const Cycle *cycle, const RewriteOptions *options,
                           const GPtrArray *refusals, bool may_merge);

#endif
