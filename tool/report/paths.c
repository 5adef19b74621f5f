#include "tool/report/paths.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *path_join(Arena *arena, const char *directory, const char *name)
{
    return arena_adopt(arena, g_build_filename(directory, name, NULL), g_free);
}

const char *path_folder(Arena *arena, const char *path)
{
    return arena_adopt(arena, g_path_get_dirname(path), g_free);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_resolve(Arena *arena, const char *directory, const char *path)
{
    g_autofree char *whole = g_path_is_absolute(path)
                                 ? g_strdup(path)
                                 : g_build_filename(directory ? directory : ".", path, NULL);
    g_autofree char *existing = g_strdup(whole);
    char *real;
    while (!(real = realpath(existing, NULL))) {
        char *slash = strrchr(existing, '/');
        if (!slash || slash == existing)
            return arena_adopt(arena, g_canonicalize_filename(whole, NULL), g_free);
        *slash = '\0';
    }
    const char *rest = whole + strlen(existing);
    char *resolved = g_canonicalize_filename(rest + strspn(rest, "/"), real);
    free(real);
    return arena_adopt(arena, resolved, g_free);
}

const char *path_below(const char *path, const char *folder)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(path, folder, length) != 0)
        return NULL;
    if (path[length] == '\0')
        return path + length;
    return path[length] == '/' ? path + length + 1 : NULL;
}

const char *path_common(Arena *arena, const char *first, const char *second)
{
    while (!path_below(second, first))
        first = path_folder(arena, first);
    return first;
}

const char *path_find_above(Arena *arena, const char *folder, const char *const *names)
{
    for (;; folder = path_folder(arena, folder)) {
        for (const char *const *name = names; *name; name++) {
            const char *path = path_join(arena, folder, *name);
            if (g_file_test(path, G_FILE_TEST_EXISTS))
                return path;
        }
        if (strcmp(folder, "/") == 0)
            return NULL;
    }
}

const char *path_find_checkout(Arena *arena, const char *folder)
{
    static const char *const marks[] = {".git", ".hg", ".svn", NULL};
    const char *mark = path_find_above(arena, folder, marks);
    return mark ? path_folder(arena, mark) : NULL;
}

bool folder_is_build_tree(const char *folder)
{
    g_autofree char *cmake = g_build_filename(folder, "CMakeCache.txt", NULL);
    g_autofree char *meson = g_build_filename(folder, "meson-private", NULL);
    return strcmp(path_name(folder), "CMakeFiles") == 0 || access(cmake, F_OK) == 0 ||
           access(meson, F_OK) == 0;
}

struct PathNames {
    Arena *arena;
    GHashTable *spellings; /* a resolved path to what the user wrote */
};

static void learn(PathNames *self, const char *given)
{
    const char *path = path_resolve(self->arena, NULL, given);
    g_hash_table_insert(self->spellings, (char *)path, (char *)given);
}

PathNames *path_names_new(Arena *arena)
{
    PathNames *self = ARENA_NEW(arena, PathNames, 1);
    *self = (PathNames){arena, arena_map_by_name(arena)};
    learn(self, ".");
    return self;
}

void path_names_add(PathNames *self, const char *given)
{
    if (!g_file_test(given, G_FILE_TEST_IS_DIR))
        learn(self, path_folder(self->arena, given));
    learn(self, given);
}

const char *path_names_show(PathNames *self, const char *path)
{
    g_autofree char *prefix = g_strdup(path);
    const char *given;
    while (!(given = g_hash_table_lookup(self->spellings, prefix))) {
        char *slash = strrchr(prefix, '/');
        if (!slash || slash == prefix)
            return path;
        *slash = '\0';
    }
    const char *shown = path_join(self->arena, given, path_below(path, prefix));
    while (g_str_has_prefix(shown, "./") && shown[2] != '\0')
        shown += 1 + strspn(shown + 1, "/");
    return shown;
}
