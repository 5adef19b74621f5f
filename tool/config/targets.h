/* The config's [targets]: calls through pointers and libraries that cannot be traced. */
#ifndef TOOL_CONFIG_TARGETS_H
#define TOOL_CONFIG_TARGETS_H

#include "tool/config/config.h"

/* As graph_build_with takes them. */
GHashTable *declared_targets(Arena *arena, const Config *config);

#endif
