/* Work on many files at once, with a progress line when standard error is a terminal. */
#ifndef TOOL_PARSE_PARALLEL_H
#define TOOL_PARSE_PARALLEL_H

#include <glib.h>
#include <stdbool.h>

typedef struct Progress {
    const char *activity; /* NULL when there is no terminal */
    guint done, total;
    gint64 next_time;
    bool is_shown;
} Progress;

Progress progress_start(const char *activity, guint total);
void progress_step(Progress *self);
void progress_end(Progress *self);

/* `asked`, or the number of processors for 0. */
unsigned parallel_threads(unsigned asked);

/* Calls `work(data, index)` for each index below `count`, on stacks that hold the deepest tree. */
void parallel_for(const char *activity, guint count, unsigned threads, void (*work)(void *, guint),
                  void *data);

#endif
