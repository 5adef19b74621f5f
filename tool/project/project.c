#include "tool/project/project.h"

#include "rewriters/model/lexer.h"
#include "tool/project/compile_command.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Exclude {
    const char *folder; /* where the pattern starts */
    const char *pattern;
    bool is_anchored; /* it matches from `folder`, not at any depth */
} Exclude;

static void add_excludes(Project *self, const char *folder, const GPtrArray *patterns)
{
    FOR_EACH (const char, given, patterns) {
        size_t length = strlen(given);
        while (length > 1 && given[length - 1] == '/')
            length--;
        const char *pattern = arena_text(self->arena, given, length);
        Exclude *exclude = ARENA_NEW(self->arena, Exclude, 1);
        *exclude = (Exclude){folder, pattern, strchr(pattern, '/') != NULL};
        if (g_str_has_prefix(pattern, "**/")) {
            *exclude = (Exclude){folder, pattern + 3, false};
        } else if (exclude->is_anchored) {
            const char *inside = pattern[0] == '/' ? path_below(pattern, folder) : NULL;
            exclude->pattern = inside ? inside : pattern + (pattern[0] == '/');
            while (g_str_has_prefix(exclude->pattern, "./"))
                exclude->pattern += 2;
            for (; g_str_has_prefix(exclude->pattern, "../"); exclude->pattern += 3)
                exclude->folder = path_folder(self->arena, exclude->folder);
        }
        g_ptr_array_add(self->excludes, exclude);
    }
}

static bool exclude_matches(const Exclude *self, const char *path)
{
    const char *rest = path_below(path, self->folder);
    if (!rest && !self->is_anchored)
        rest = path + 1;
    while (rest && *rest) {
        if (fnmatch(self->pattern, rest, FNM_LEADING_DIR) == 0)
            return true;
        const char *slash = self->is_anchored ? NULL : strchr(rest, '/');
        rest = slash ? slash + 1 : NULL;
    }
    return false;
}

static bool is_overridden(const Project *self, const Exclude *exclude, const char *path)
{
    FOR_EACH (const Input, input, self->inputs)
        if (path_below(path, input->path) && exclude_matches(exclude, input->path))
            return true;
    return false;
}

bool project_excludes(const Project *self, const char *path)
{
    FOR_EACH (const Exclude, exclude, self->excludes)
        if (exclude_matches(exclude, path) && !is_overridden(self, exclude, path))
            return true;
    return false;
}

static const Diagnostic *unreadable(Arena *arena, const char *path)
{
    return diagnostic_error(arena, NO_PLACE, "cannot read %s: %s", path, g_strerror(errno));
}

/* Returns the link's target. */
static const char *add_link(Project *self, const char *path)
{
    const char *folder = path_resolve(self->arena, NULL, path_folder(self->arena, path));
    Link *link = ARENA_NEW(self->arena, Link, 1);
    *link = (Link){path_join(self->arena, folder, path_name(path)),
                   path_resolve(self->arena, NULL, path)};
    g_ptr_array_add(self->links, link);
    return link->target;
}

static const Diagnostic *add_input(Project *self, const char *given)
{
    struct stat status;
    if (stat(given, &status) != 0 || access(given, R_OK) != 0)
        return unreadable(self->arena, given);
    bool is_folder = S_ISDIR(status.st_mode);
    if (!is_folder && !S_ISREG(status.st_mode))
        return diagnostic_error(self->arena, NO_PLACE, "%s is neither a file nor a folder", given);
    const char *extension = strrchr(path_name(given), '.');
    if (!is_folder && extension && word_is_any(extension, ".cc .cpp .cxx .c++ .hh .hpp .hxx .mm"))
        return diagnostic_error(self->arena, NO_PLACE, "%s is C++; unrecurse reads only C", given);
    Input *input = ARENA_NEW(self->arena, Input, 1);
    bool is_link = !is_folder && g_file_test(given, G_FILE_TEST_IS_SYMLINK);
    const char *path = is_link ? add_link(self, given) : path_resolve(self->arena, NULL, given);
    *input =
        (Input){given, path, is_folder ? path : path_folder(self->arena, path), is_folder, NULL};
    g_ptr_array_add(self->inputs, input);
    return NULL;
}

static const Diagnostic *load_config(Project *self, const char *given)
{
    const char *path = given;
    FOR_EACH (const Input, input, self->inputs) {
        const char *found = given ? NULL : config_find(self->arena, input->folder);
        if (found && path && strcmp(found, path) != 0)
            return diagnostic_error(self->arena, NO_PLACE,
                                    "the paths have two configs, %s and %s; choose with --config",
                                    path, found);
        path = found ? found : path;
    }
    return config_read(&self->config, self->arena, path);
}

static const Diagnostic *load_databases(Project *self, const char *build_folder)
{
    GHashTable *loaded = arena_map_by_name(self->arena);
    FOR_EACH (Input, input, self->inputs) {
        const char *path = build_folder ? build_folder : database_find(self->arena, input->folder);
        if (!path || (input->database = g_hash_table_lookup(loaded, path)))
            continue;
        Database *database = ARENA_NEW(self->arena, Database, 1);
        const Diagnostic *error = database_read(database, self->arena, path);
        if (error)
            return error;
        g_hash_table_insert(loaded, (char *)path, database);
        input->database = database;
    }
    return NULL;
}

/* A file that is not listed borrows its neighbour's flags, as editors do. A database that merely
 * lies above, and lists nothing in the given folder, may be another project's. */
static const char *flag_giver(const ProjectRequest *request, const Input *input, const char *path)
{
    const char *closest = input->database ? database_closest(input->database, path) : NULL;
    bool is_related =
        closest && (request->build_folder || closest == path || path_below(closest, input->folder));
    return is_related ? closest : NULL;
}

static const Diagnostic *add_file(Project *self, const ProjectRequest *request, const Input *input,
                                  const char *path)
{
    const char *giver = flag_giver(request, input, path);
    bool is_header = g_str_has_suffix(path, ".h");
    bool is_stray = input->is_folder && (is_header || (giver && giver != path));
    Job *job = g_hash_table_lookup(self->files, path);
    if (job) {
        job->is_stray &= is_stray;
        return NULL;
    }
    job = ARENA_NEW(self->arena, Job, 1);
    *job = self->plain;
    job->path = path;
    job->is_stray = is_stray;
    g_hash_table_insert(self->files, (char *)path, job);
    g_ptr_array_add(is_header ? self->headers : self->jobs, job);
    return giver ? database_fill(input->database, self->arena, giver, job) : NULL;
}

/* Links to folders are not followed, as by git and find; links to files are. */
static const Diagnostic *add_folder(Project *self, const ProjectRequest *request,
                                    const Input *input)
{
    GPtrArray *folders = arena_list(self->arena);
    g_ptr_array_add(folders, (char *)input->path);
    FOR_EACH (const char, folder, folders) {
        DIR *listing = opendir(folder);
        if (!listing)
            return unreadable(self->arena, folder);
        const Diagnostic *error = NULL;
        for (const struct dirent *entry; !error && (entry = readdir(listing));) {
            const char *name = entry->d_name;
            bool is_c = g_str_has_suffix(name, ".c") || g_str_has_suffix(name, ".h");
            if (name[0] == '.' || (!is_c && entry->d_type == DT_REG))
                continue;
            const char *path = path_join(self->arena, folder, name);
            struct stat status;
            if (project_excludes(self, path) || lstat(path, &status) != 0)
                continue;
            if (S_ISDIR(status.st_mode)) {
                if (!folder_is_build_tree(path) && g_strcmp0(path, request->output_folder) != 0)
                    g_ptr_array_add(folders, (char *)path);
            } else if (is_c && S_ISREG(status.st_mode)) {
                error = add_file(self, request, input, path);
            } else if (is_c && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
                error = add_file(self, request, input, add_link(self, path));
            }
        }
        closedir(listing);
        if (error)
            return error;
    }
    return NULL;
}

static int compare_jobs(const void *first, const void *second)
{
    return strcmp((*(const Job *const *)first)->path, (*(const Job *const *)second)->path);
}

const Diagnostic *project_load(Project *self, Arena *arena, const ProjectRequest *request)
{
    *self = (Project){.arena = arena,
                      .inputs = arena_list(arena),
                      .jobs = arena_list(arena),
                      .headers = arena_list(arena),
                      .files = arena_map_by_name(arena),
                      .links = arena_list(arena),
                      .excludes = arena_list(arena),
                      .plain.directory = path_resolve(arena, NULL, ".")};
    const Diagnostic *error;
    FOR_EACH (const char, given, request->paths)
        if ((error = add_input(self, given)))
            return error;
    const GPtrArray *flags = request->flags ? request->flags : arena_list(arena);
    if ((error = load_config(self, request->config_path)) ||
        (error = compile_command_read_flags(&self->plain, arena, flags)) ||
        (!request->flags && (error = load_databases(self, request->build_folder))))
        return error;
    add_excludes(self, self->config.folder, self->config.excludes);
    add_excludes(self, self->plain.directory, request->excludes);
    FOR_EACH (const Input, input, self->inputs) {
        error = input->is_folder ? add_folder(self, request, input)
                                 : add_file(self, request, input, input->path);
        if (error)
            return error;
    }
    if (g_hash_table_size(self->files) == 0)
        return diagnostic_error(arena, NO_PLACE, "found no .c or .h file in %s%s",
                                request->paths->len == 1 ? (char *)request->paths->pdata[0]
                                                         : "these folders",
                                self->excludes->len ? " that is not excluded" : "");
    g_ptr_array_sort(self->jobs, compare_jobs);
    g_ptr_array_sort(self->headers, compare_jobs);
    return NULL;
}

GPtrArray *project_unreached_headers(const Project *self, const GPtrArray *units)
{
    g_autoptr(GHashTable) reached = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Unit, unit, units) {
        FOR_EACH (const Source, source, unit->sources) {
            /* A system header's functions are not parsed, which is wrong for one that was named. */
            const Job *job = g_hash_table_lookup(self->files, source->path);
            if (job && (job->is_stray || !source->is_system))
                g_hash_table_add(reached, (char *)source->path);
        }
    }
    GPtrArray *unreached = arena_list(self->arena);
    FOR_EACH (Job, header, self->headers)
        if (!g_hash_table_contains(reached, header->path))
            g_ptr_array_add(unreached, header);
    return unreached;
}

static bool has_include_of(const char *path, const char *name)
{
    g_autofree char *text = NULL;
    size_t length;
    if (!g_file_get_contents(path, &text, &length, NULL))
        return false;
    for (const char *found = text; (found = strstr(found, name)); found++) {
        char after = found[strlen(name)];
        if (found > text && strchr("\"</", found[-1]) && (after == '"' || after == '>'))
            return true;
    }
    return false;
}

static GPtrArray *sources_beside(const Project *self, const char *folder)
{
    GPtrArray *paths = arena_list(self->arena);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        const char *path = path_resolve(self->arena, folder, name);
        if (g_str_has_suffix(name, ".c") && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(paths, (char *)path);
    }
    return paths;
}

GPtrArray *project_includers(const Project *self, const Input *header)
{
    GPtrArray *includers = arena_list(self->arena);
    const Database *database = header->database;
    const GPtrArray *paths = database ? database->files : sources_beside(self, header->folder);
    FOR_EACH (const char, path, paths) {
        if (g_hash_table_contains(self->files, path) ||
            !has_include_of(path, path_name(header->path)))
            continue;
        Job *job = ARENA_NEW(self->arena, Job, 1);
        *job = self->plain;
        job->path = path;
        if (!database || !database_fill(database, self->arena, path, job))
            g_ptr_array_add(includers, job);
    }
    g_ptr_array_sort(includers, compare_jobs);
    return includers;
}
