/* Everything that is learned about one run of one cycle. The terminal and the page only show it.
 *
 * The program runs three times. First the original runs with frames of their true size on the
 * stack that was asked for, which gives the bytes per level and any overflow. Then it is traced on
 * a stack that has room for the probes, and stopped at the depth of that overflow. Then the
 * textbook rewrite is traced. */
#ifndef TOOL_EXPLAIN_LESSON_H
#define TOOL_EXPLAIN_LESSON_H

#include "tool/explain/bench.h"
#include "tool/explain/version.h"
#include "tool/verdict/verdict.h"

enum { LESSON_MAX_EVENTS = 100000 };

/* The options as the user wrote them. Each may be NULL. */
typedef struct LessonOptions {
    const char *call, *arguments, *function, *input, *stack_size, *time_limit;
} LessonOptions;

typedef struct Rewritten {
    const Version *version; /* NULL when the style leaves the cycle as it is */
    const CycleOutcome *outcome;
    const char *why_not;
} Rewritten;

typedef struct Lesson {
    Arena *arena;
    LessonOptions options;
    Job *job;
    Unit *unit;
    GPtrArray *linked; /* the paths of other files that the program needs */

    /* Set by lesson_make. */
    uint64_t stack_bytes, seconds;
    GPtrArray *arguments;
    const Graph *graph;
    const Cycle *cycle;
    const Verdict *verdict;
    Version original;
    Rewritten textbook, lifted, fast;
    const char *compiler;
    Recording measured, traced;
    Recording *looped; /* NULL when the rewrite did not run */
} Lesson;

/* Without `wants_stages`, `lifted` stays empty. */
const Diagnostic *lesson_make(Lesson *self, bool wants_stages);

/* The run of the original whose counts are the most complete. */
const Recording *lesson_totals(const Lesson *self);

#endif
