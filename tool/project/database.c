#include "tool/project/database.h"

#include "tool/project/compile_command.h"

#include <jansson.h>
#include <string.h>

static const char file_name[] = "compile_commands.json";

const char *database_find(Arena *arena, const char *folder)
{
    const char *const names[] = {file_name, path_join(arena, "build", file_name), NULL};
    return path_find_above(arena, folder, names);
}

static bool database_lists(const Database *self, const char *path)
{
    return g_hash_table_contains(self->entries, path);
}

static void release_json(void *json)
{
    json_decref(json);
}

static const char *member(const json_t *entry, const char *key)
{
    return json_string_value(json_object_get(entry, key));
}

static const char *entry_directory(const Database *self, Arena *arena, const json_t *entry)
{
    return path_resolve(arena, path_folder(arena, self->path), member(entry, "directory"));
}

static unsigned depth_of(const char *path)
{
    unsigned depth = 0;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

static void add_entry(Database *self, Arena *arena, const json_t *entry)
{
    char *file =
        (char *)path_resolve(arena, entry_directory(self, arena, entry), member(entry, "file"));
    if (!g_str_has_suffix(file, ".c") || database_lists(self, file))
        return;
    g_ptr_array_add(self->files, file);
    g_hash_table_insert(self->entries, file, (json_t *)entry);
    for (const char *folder = path_folder(arena, file);; folder = path_folder(arena, folder)) {
        const char *rival = g_hash_table_lookup(self->nearest, folder);
        if (rival && depth_of(rival) <= depth_of(file))
            return;
        g_hash_table_insert(self->nearest, (char *)folder, file);
    }
}

const Diagnostic *database_read(Database *self, Arena *arena, const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        path = path_join(arena, path, file_name);
    *self = (Database){path_resolve(arena, NULL, path), arena_list(arena), arena_map_by_name(arena),
                       arena_map_by_name(arena)};
    g_autofree char *text = NULL;
    g_autoptr(GError) failure = NULL;
    size_t length;
    if (!g_file_get_contents(path, &text, &length, &failure))
        return diagnostic_error(arena, NO_PLACE,
                                "cannot read the compile database: %s; make one with 'cmake "
                                "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON' or 'bear -- make'",
                                failure->message);
    size_t mark = text_mark_length(text);
    json_error_t syntax;
    json_t *root =
        arena_adopt(arena, json_loadb(text + mark, length - mark, 0, &syntax), release_json);
    if (!root) {
        Place place = {source_new(arena, self->path, text, length),
                       (uint32_t)(mark + (size_t)MAX(syntax.position - 1, 0))};
        return diagnostic_error(arena, place, "the compile database is not JSON: %s", syntax.text);
    }
    if (!json_is_array(root))
        return diagnostic_error(arena, NO_PLACE, "%s is not a list of compile commands", path);
    for (size_t i = 0; i < json_array_size(root); i++) {
        const json_t *entry = json_array_get(root, i);
        if (!member(entry, "directory") || !member(entry, "file"))
            return diagnostic_error(arena, NO_PLACE,
                                    "entry %zu of %s lacks \"directory\" or \"file\"", i + 1, path);
        add_entry(self, arena, entry);
    }
    return NULL;
}

const char *database_closest(const Database *self, const char *path)
{
    if (database_lists(self, path))
        return path;
    g_autofree char *folder = g_strdup(path);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        const char *listed = g_hash_table_lookup(self->nearest, *folder ? folder : "/");
        if (listed)
            return listed;
    }
    return NULL;
}

static GPtrArray *entry_words(Arena *arena, const json_t *entry)
{
    const json_t *arguments = json_object_get(entry, "arguments");
    if (!arguments && member(entry, "command"))
        return compile_command_split(arena, member(entry, "command"));
    GPtrArray *words = arena_list(arena);
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *word = json_string_value(json_array_get(arguments, i));
        if (!word)
            return NULL;
        g_ptr_array_add(words, (char *)word);
    }
    return words;
}

const Diagnostic *database_fill(const Database *self, Arena *arena, const char *listed, Job *job)
{
    const json_t *entry = g_hash_table_lookup(self->entries, listed);
    const GPtrArray *words = entry_words(arena, entry);
    if (!words || words->len == 0)
        return diagnostic_error(arena, NO_PLACE,
                                "the entry for %s in %s has no valid \"command\" or \"arguments\"",
                                member(entry, "file"), self->path);
    job->directory = entry_directory(self, arena, entry);
    job->database = self->path;
    return compile_command_read(job, arena, words);
}
