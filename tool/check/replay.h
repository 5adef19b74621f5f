/* When nothing has changed, `check` prints its last report again. The cache watches the files that
 * were read; all else that shapes a report goes into the key, and so must any new option. */
#ifndef TOOL_CHECK_REPLAY_H
#define TOOL_CHECK_REPLAY_H

#include "tool/check/baseline.h"
#include "tool/parse/cache.h"

typedef struct Replay {
    Cache *cache; /* NULL when reports are not kept */
    GString *key;
} Replay;

/* `report` has its settings and its root, and nothing loaded yet. */
Replay replay_open(const Report *report, const Baseline *baseline);

/* Prints the kept report, if there is one and it is current. */
bool replay_print(const Replay *self, bool *fails);

/* `text` is all that the run printed. */
void replay_keep(const Replay *self, const Report *report, const char *text, size_t length,
                 bool fails);

#endif
