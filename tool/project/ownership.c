#include "tool/project/ownership.h"

#include <string.h>

bool path_is_system_header(const char *path)
{
    return path_below(path, "/usr/include") || path_below(path, "/usr/local/include");
}

/* The root and the home folder hold everyone's projects. */
static void add_root(Ownership *self, const char *folder)
{
    if (folder && !path_below(g_get_home_dir(), folder))
        g_ptr_array_add(self->roots, (char *)folder);
}

/* A database lies in the project's root, or in a build folder there. */
static const char *database_root(Arena *arena, const Database *database, const Input *input)
{
    const char *folder = path_folder(arena, database->path);
    if (path_below(input->folder, folder))
        return folder;
    const char *above = path_folder(arena, folder);
    bool is_inside =
        g_str_has_prefix(path_name(folder), "build") && path_below(input->folder, above);
    return is_inside ? above : NULL;
}

static void add_roots_around(Ownership *self, const Input *input)
{
    const Project *project = self->project;
    Arena *arena = project->arena;
    g_ptr_array_add(self->roots, (char *)input->folder);
    add_root(self, path_find_checkout(arena, input->folder));
    add_root(self, path_resolve(arena, input->folder, "../include"));
    add_root(self, path_resolve(arena, input->folder, "../inc"));
    if (path_below(input->folder, project->plain.directory))
        add_root(self, project->plain.directory);
    if (input->database)
        add_root(self, database_root(arena, input->database, input));
}

Ownership ownership_of(const Project *project, const GPtrArray *jobs)
{
    Ownership self = {project, arena_list(project->arena), arena_map_by_name(project->arena)};
    GHashTable *seen = arena_map_by_name(project->arena);
    add_root(&self, project->config.folder);
    FOR_EACH (const Input, input, project->inputs)
        if (g_hash_table_add(seen, (char *)input->folder))
            add_roots_around(&self, input);
    FOR_EACH (const Job, job, jobs)
        if (!g_hash_table_contains(project->files, job->path))
            g_hash_table_add(self.bystanders, (char *)job->path);
    return self;
}

Owner ownership_owner(const Ownership *self, const char *path)
{
    const Project *project = self->project;
    if (g_hash_table_contains(project->files, path))
        return OWNER_PROJECT;
    if (g_hash_table_contains(self->bystanders, path) || project_excludes(project, path))
        return OWNER_NOT_ASKED;
    const char *closest = NULL;
    FOR_EACH (const char, root, self->roots)
        if (path_below(path, root) && (!closest || path_below(root, closest)))
            closest = root;
    if (!closest || path_is_system_header(path))
        return OWNER_OTHER;
    for (const char *folder = path_folder(project->arena, path); strcmp(folder, closest) != 0;
         folder = path_folder(project->arena, folder))
        if (folder_is_build_tree(folder))
            return OWNER_BUILD;
    return OWNER_PROJECT;
}
