#include "tool/rewrite/versions.h"

#include <string.h>

char *function_key(Arena *arena, const Function *function)
{
    return arena_format(arena, "%s %s", function->name, function->source->path);
}

static void index_functions(Versions *self)
{
    self->functions = arena_map_by_name(self->arena);
    for (guint i = self->units->len; i-- > 0;) {
        const Unit *unit = self->units->pdata[i];
        FOR_EACH (Function, function, unit->functions)
            g_hash_table_insert(self->functions, function_key(self->arena, function), function);
    }
}

Versions versions_new(Arena *arena, const RewriteRequest *request)
{
    Versions self = {
        arena, request, arena_list(arena), arena_map_by_name(arena), arena_map_by_name(arena),
        NULL};
    g_ptr_array_extend(self.units, (GPtrArray *)request->units, NULL, NULL);
    index_functions(&self);
    return self;
}

static const char *path_of(const GPtrArray *edits)
{
    return ((const Edit *)edits->pdata[0])->source->path;
}

static int compare_files(const void *left, const void *right)
{
    return strcmp(path_of(*(GPtrArray *const *)left), path_of(*(GPtrArray *const *)right));
}

GPtrArray *edits_by_file(Arena *arena, const GPtrArray *edits)
{
    GPtrArray *files = arena_list(arena);
    GHashTable *by_path = arena_map_by_name(arena);
    FOR_EACH (Edit, edit, edits) {
        GPtrArray *file = g_hash_table_lookup(by_path, edit->source->path);
        if (!file) {
            g_hash_table_insert(by_path, (void *)edit->source->path, file = arena_list(arena));
            g_ptr_array_add(files, file);
        }
        g_ptr_array_add(file, edit);
    }
    g_ptr_array_sort(files, compare_files);
    return files;
}

void versions_set(Versions *self, GPtrArray *edits, GString *text)
{
    char *path = (char *)path_of(edits);
    GPtrArray *rounds = g_hash_table_lookup(self->history, path);
    if (!rounds)
        g_hash_table_insert(self->history, path, rounds = arena_list(self->arena));
    g_ptr_array_add(rounds, edits);
    g_hash_table_insert(self->overlay, path, text);
}

static bool sees_any(const Unit *unit, GHashTable *paths)
{
    FOR_EACH (const Source, source, unit->sources)
        if (g_hash_table_contains(paths, source->path))
            return true;
    return false;
}

GPtrArray *versions_parse(Versions *self, const GPtrArray *files)
{
    GHashTable *paths = arena_map_by_name(self->arena);
    FOR_EACH (const GPtrArray, edits, files)
        g_hash_table_add(paths, (void *)path_of(edits));
    GPtrArray *jobs = arena_list(self->arena), *errors = arena_list(self->arena);
    GArray *positions = arena_array(self->arena, sizeof(guint));
    for (guint i = 0; i < self->units->len; i++) {
        if (sees_any(self->units->pdata[i], paths)) {
            g_ptr_array_add(jobs, self->request->jobs->pdata[i]);
            g_array_append_val(positions, i);
        }
    }
    g_autofree Parsed *parsed = parse_all_with_clang(jobs, self->overlay, self->request->threads);
    for (guint i = 0; i < jobs->len; i++) {
        self->units->pdata[g_array_index(positions, guint, i)] =
            arena_adopt(self->arena, parsed[i].unit, (GDestroyNotify)unit_free);
        g_ptr_array_extend(errors, parsed[i].errors, NULL, NULL);
    }
    index_functions(self);
    return errors;
}

uint32_t versions_original_offset(const Versions *self, const char *path, uint32_t offset)
{
    const GPtrArray *rounds = g_hash_table_lookup(self->history, path);
    for (guint i = rounds ? rounds->len : 0; i-- > 0;)
        offset = edits_offset_before(rounds->pdata[i], offset);
    return offset;
}
