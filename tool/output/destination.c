#include "tool/output/destination.h"

#include "tool/output/files.h"
#include "tool/rewrite/pipeline.h"

#include <string.h>

typedef struct Courier {
    const Destination *destination;
    const Delivery *delivery;
    Arena *arena;
    const Console *console;
    GPtrArray *sources;  /* Source: each file read but the system's, once */
    GHashTable *read;    /* the path of every file read to its Source */
    GHashTable *changed; /* a path to its FileChange */
    GPtrArray *files;    /* OutputFile: what is to be written */
} Courier;

static Bytes source_bytes(const Source *source)
{
    return (Bytes){source->text, source->length};
}

static Bytes string_bytes(const GString *string)
{
    return (Bytes){string->str, string->len};
}

static void index_files(Courier *self)
{
    FOR_EACH (const Unit, unit, self->delivery->units) {
        FOR_EACH (Source, source, unit->sources) {
            const Source *known = g_hash_table_lookup(self->read, source->path);
            if (known && (!known->is_system || source->is_system))
                continue;
            g_hash_table_insert(self->read, (char *)source->path, source);
            if (!source->is_system)
                g_ptr_array_add(self->sources, source);
        }
    }
    FOR_EACH (FileChange, change, self->delivery->changes)
        if (!bytes_equal(source_bytes(change->original), string_bytes(change->text)))
            g_hash_table_insert(self->changed, (char *)change->original->path, change);
}

static const FileChange *change_of(const Courier *self, const Source *source)
{
    return g_hash_table_lookup(self->changed, source->path);
}

/* The text of `source` for a copy that lies elsewhere. */
static Bytes copy_of(const Courier *self, const Source *source)
{
    const FileChange *change = change_of(self, source);
    if (change || !self->delivery->marks_copies)
        return change ? string_bytes(change->text) : source_bytes(source);
    g_autofree char *name = g_strescape(source->path, NULL);
    bool has_crlf = source->text[strcspn(source->text, "\r\n")] == '\r';
    const char *directive =
        arena_format(self->arena, "#line 1 \"%s\"%s", name, has_crlf ? "\r\n" : "\n");
    GString *text = g_string_append_len(arena_string(self->arena), source->text, source->length);
    g_string_insert(text, text_mark_length(source->text), directive);
    return string_bytes(text);
}

static void add_file(Courier *self, OutputFile file)
{
    OutputFile *added = ARENA_NEW(self->arena, OutputFile, 1);
    *added = file;
    g_ptr_array_add(self->files, added);
}

static void add_in_place(Courier *self, const Source *source)
{
    const FileChange *change = change_of(self, source);
    if (change)
        add_file(self, (OutputFile){source->path, string_bytes(change->text), source, NULL});
}

static const Diagnostic *refuse_overwriting_input(const Courier *self, const char *path)
{
    if (!g_hash_table_contains(self->read, path) &&
        !g_hash_table_contains(self->delivery->project->files, path))
        return NULL;
    return diagnostic_error(self->arena, NO_PLACE,
                            "the output would overwrite %s, which is an input; choose another "
                            "place, or rewrite in place with -i",
                            path_names_show(self->console->names, path));
}

static const Diagnostic *to_one_file(Courier *self)
{
    const Input *input = self->delivery->project->inputs->pdata[0];
    const Source *source = g_hash_table_lookup(self->read, input->path);
    if (self->destination->kind == DESTINATION_STANDARD_OUTPUT) {
        Bytes text = copy_of(self, source);
        fwrite(text.data, 1, text.length, stdout);
        return NULL;
    }
    const char *path = path_resolve(self->arena, NULL, self->destination->path);
    if (strcmp(path, source->path) == 0) {
        add_in_place(self, source);
        return NULL;
    }
    add_file(self, (OutputFile){path, copy_of(self, source), NULL, source->path});
    return refuse_overwriting_input(self, path);
}

static const char *widen(const Courier *self, const char *folder, const char *other)
{
    return folder ? path_common(self->arena, folder, other) : other;
}

static const char *inputs_folder(const Courier *self)
{
    const char *folder = NULL;
    FOR_EACH (const Input, input, self->delivery->project->inputs)
        folder = widen(self, folder,
                       input->is_folder ? input->path
                                        : path_resolve(self->arena, NULL,
                                                       path_folder(self->arena, input->given)));
    return folder;
}

static bool has_link(const Courier *self, const Source *source)
{
    FOR_EACH (const Link, link, self->delivery->project->links)
        if (strcmp(link->target, source->path) == 0)
            return true;
    return false;
}

static const char *mirrored_root(const Courier *self)
{
    const char *root = inputs_folder(self);
    FOR_EACH (const Source, source, self->sources)
        if (change_of(self, source) && !has_link(self, source))
            root = widen(self, root, path_folder(self->arena, source->path));
    return root;
}

static const char *mirror_path(const Courier *self, const char *root, const char *original)
{
    const char *rest = path_below(original, root);
    return rest ? path_resolve(self->arena, self->destination->path, rest) : NULL;
}

/* Files that are already right keep their times, so that a build compiles only what changed. With
 * a depfile, a file is stale with its headers, which the build does not expect to be written. */
static GHashTable *stale_in_mirror(const Courier *self, const char *root)
{
    GHashTable *stale = arena_map_by_name(self->arena);
    FOR_EACH (const Source, source, self->sources) {
        const char *path = mirror_path(self, root, source->path);
        if (!path || !file_holds(path, copy_of(self, source)))
            g_hash_table_insert(stale, (char *)source->path, (char *)path);
    }
    FOR_EACH (const Unit, unit, self->delivery->units) {
        const Source *main_file = unit->sources->pdata[0];
        FOR_EACH (const Source, source, unit->sources)
            if (self->destination->depfile && g_hash_table_lookup(stale, source->path))
                g_hash_table_insert(stale, (char *)main_file->path,
                                    (char *)mirror_path(self, root, main_file->path));
    }
    return stale;
}

static const Diagnostic *to_folder(Courier *self)
{
    const char *needed = mirrored_root(self);
    const char *root = needed;
    PathNames *names = self->console->names;
    if (self->destination->root) {
        root = path_resolve(self->arena, NULL, self->destination->root);
        if (!path_below(needed, root))
            return diagnostic_error(self->arena, NO_PLACE, "--root must hold %s",
                                    path_names_show(names, needed));
    } else if (strcmp(root, inputs_folder(self)) != 0) {
        console_say(self->console, SEVERITY_NOTE, NO_PLACE,
                    "%s mirrors %s, to take in a rewritten header", self->destination->path,
                    path_names_show(names, root));
    }

    GHashTable *stale = stale_in_mirror(self, root);
    const Diagnostic *error = NULL;
    FOR_EACH (const Source, source, self->sources) {
        const char *path = mirror_path(self, root, source->path);
        if (path && (error = refuse_overwriting_input(self, path)))
            return error;
        if (path && g_hash_table_contains(stale, source->path))
            add_file(self, (OutputFile){path, copy_of(self, source), NULL, source->path});
    }
    FOR_EACH (const Link, link, self->delivery->project->links) {
        const Source *source = g_hash_table_lookup(self->read, link->target);
        const char *path = mirror_path(self, root, link->path);
        if (source && (error = refuse_overwriting_input(self, path)))
            return error;
        if (source)
            add_file(self, (OutputFile){path, copy_of(self, source), NULL, source->path});
    }
    return NULL;
}

/* A patch cannot name files above the folder that it is applied in. */
static const char *patch_root(const Courier *self)
{
    const char *here = path_resolve(self->arena, NULL, "."), *changed = NULL;
    FOR_EACH (const Source, source, self->sources)
        if (change_of(self, source))
            changed = widen(self, changed, path_folder(self->arena, source->path));
    if (!changed || (path_below(changed, here) && strcmp(here, "/") != 0))
        return here;
    const char *checkout = path_find_checkout(self->arena, changed);
    const char *root = checkout ? checkout : widen(self, changed, inputs_folder(self));
    console_say(self->console, SEVERITY_NOTE, NO_PLACE, "apply the patch in %s",
                path_names_show(self->console->names, root));
    return root;
}

static void to_diff(const Courier *self)
{
    const char *root = patch_root(self);
    g_autoptr(GString) patch = g_string_new(NULL);
    FOR_EACH (const FileChange, change, self->delivery->changes)
        diff_append(patch, path_below(change->original->path, root), source_bytes(change->original),
                    string_bytes(change->text));
    fwrite(patch->str, 1, patch->len, stdout);
}

static void append_for_make(GString *out, const char *path, const char *after)
{
    for (; *path; path++) {
        if (strchr(" #$", *path))
            g_string_append_c(out, *path == '$' ? '$' : '\\');
        g_string_append_c(out, *path);
    }
    g_string_append(out, after);
}

/* As `cc -MMD -MP` writes it. A folder's time says nothing, so there the depfile is the target. */
static const Diagnostic *add_depfile(Courier *self)
{
    const Destination *destination = self->destination;
    GPtrArray *needs = arena_list(self->arena);
    FOR_EACH (const Source, source, self->sources)
        g_ptr_array_add(needs, (char *)source->path);
    if (self->delivery->project->config.path)
        g_ptr_array_add(needs, (char *)self->delivery->project->config.path);

    GString *rule = arena_string(self->arena);
    append_for_make(
        rule, destination->kind == DESTINATION_FILE ? destination->path : destination->depfile,
        ": \\\n  ");
    FOR_EACH (const char, path, needs)
        append_for_make(rule, path, path_index + 1 < needs->len ? " \\\n  " : "\n");
    FOR_EACH (const char, path, needs)
        append_for_make(rule, path, ":\n");
    const char *path = path_resolve(self->arena, NULL, destination->depfile);
    add_file(self, (OutputFile){.path = path, .text = string_bytes(rule)});
    return refuse_overwriting_input(self, path);
}

const Diagnostic *destination_deliver(const Destination *self, Arena *arena, const Console *console,
                                      const Delivery *delivery)
{
    Courier courier = {self,
                       delivery,
                       arena,
                       console,
                       arena_list(arena),
                       arena_map_by_name(arena),
                       arena_map_by_name(arena),
                       arena_list(arena)};
    index_files(&courier);
    const Diagnostic *error = NULL;
    switch (self->kind) {
    case DESTINATION_STANDARD_OUTPUT:
    case DESTINATION_FILE:
        error = to_one_file(&courier);
        break;
    case DESTINATION_FOLDER:
        error = to_folder(&courier);
        break;
    case DESTINATION_IN_PLACE:
        FOR_EACH (const FileChange, change, delivery->changes)
            add_in_place(&courier, change->original);
        break;
    case DESTINATION_DIFF:
        to_diff(&courier);
        break;
    }
    if (!error && self->depfile)
        error = add_depfile(&courier);
    return error ? error : files_write(arena, console->names, courier.files);
}
