/* Paths are kept absolute with their links resolved, so that equal files have equal names, and
 * are turned back into the user's spelling only to be shown. They are bytes, not always UTF-8. */
#ifndef TOOL_REPORT_PATHS_H
#define TOOL_REPORT_PATHS_H

#include "rewriters/model/arena.h"

/* `path` as seen from `directory` (NULL for the current one). The part that does not exist is
 * kept as written. */
const char *path_resolve(Arena *arena, const char *directory, const char *path);

const char *path_join(Arena *arena, const char *directory, const char *name);
const char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);

/* What follows `folder` in `path`: "" when they are equal, NULL when it lies elsewhere. */
const char *path_below(const char *path, const char *folder);

/* The deepest folder that holds both, or is either. */
const char *path_common(Arena *arena, const char *first, const char *second);

/* The first of `names` (NULL-terminated) that exists in `folder` or above it, or NULL. */
const char *path_find_above(Arena *arena, const char *folder, const char *const *names);

/* The root of the git, Mercurial or Subversion checkout that holds `folder`, or NULL. */
const char *path_find_checkout(Arena *arena, const char *folder);

/* Whether CMake or Meson writes its output there. */
bool folder_is_build_tree(const char *folder);

typedef struct PathNames PathNames;

PathNames *path_names_new(Arena *arena);

/* Learns how the user spells a file or a folder, and so what lies beside or in it. */
void path_names_add(PathNames *self, const char *given);

/* `path` as the user would write it. The result lives as long as `self`. */
const char *path_names_show(PathNames *self, const char *path);

#endif
