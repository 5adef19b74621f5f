/* How deep a cycle can go. A cycle is called safe only with a proof; in doubt it is unbounded. */
#ifndef TOOL_VERDICT_VERDICT_H
#define TOOL_VERDICT_VERDICT_H

#include "tool/graph/graph.h"
#include "tool/parse/omissions.h"

/* From best to worst. */
typedef enum VerdictKind {
    VERDICT_BOUNDED,     /* every way round passes a guard that limits the depth */
    VERDICT_LOGARITHMIC, /* an integer or a range shrinks by a factor */
    VERDICT_UNBOUNDED,   /* depth follows the data or an argument */
    VERDICT_INFINITE,    /* every path calls again */
} VerdictKind;

typedef struct Verdict {
    VerdictKind kind;
    const char *reason; /* a clause, such as "depth follows `node->next`" */
    GPtrArray *path;    /* Call: one way round the cycle, the one that decides the verdict */
    uint64_t limit;     /* of a bounded cycle, the most levels that it allows; 0 when unknown */
    /* The guard of a bounded cycle, or the one that fails to bound it; no place if there is none.
     */
    Place guard;
    const char *guard_note; /* says what the guard does, or why it fails */
    size_t level_bytes;     /* estimated native stack for one level */
} Verdict;

/* Holds what is learned about the program's functions from one cycle to the next. */
typedef struct Judge Judge;

Judge *judge_new(Arena *arena, const Graph *graph);

/* As judge_new. `omissions` is NULL if the whole program was parsed. */
Judge *judge_new_with(Arena *arena, const Graph *graph, const Omissions *omissions);

/* `cycle` is one of the graph's, or a part of one. The verdict lives in the judge's arena. */
const Verdict *judge_cycle(Judge *self, const Cycle *cycle);

const char *verdict_name(VerdictKind kind);

static inline bool verdict_is_safe(const Verdict *self)
{
    return self->kind <= VERDICT_LOGARITHMIC;
}

#endif
