/* The options that shape a rewrite. One table serves the command line, [rewrite] and
 * [function NAME]. The command line overrides a function's section, which overrides [rewrite]. */
#ifndef TOOL_CONFIG_REWRITE_SETTINGS_H
#define TOOL_CONFIG_REWRITE_SETTINGS_H

#include "rewriters/model/cycle.h"
#include "rewriters/options.h"
#include "tool/config/config.h"

typedef struct CycleSettings {
    RewriteOptions options;
    bool is_only_if_unbounded;
} CycleSettings;

typedef struct RewriteSettings RewriteSettings;

RewriteSettings *rewrite_settings_new(Arena *arena);

/* Appends their GOptionEntry to `entries`. */
void rewrite_settings_add_options(RewriteSettings *self, GArray *entries);

/* Both check every value, whether or not a cycle will use it. */
const Diagnostic *rewrite_settings_read_options(RewriteSettings *self);
const Diagnostic *rewrite_settings_read_config(RewriteSettings *self, const Config *config);

/* The names of the functions that --overflow-value gave a value. */
GPtrArray *rewrite_settings_named_functions(const RewriteSettings *self);

/* With a NULL `cycle`, what holds for functions that have no section. Fails if members disagree,
 * or if one setting needs another. */
const Diagnostic *rewrite_settings_for(const RewriteSettings *self, const Cycle *cycle,
                                       CycleSettings *result);

#endif
