/* Runs libclang on one job, and hands what compiles to the reader. */
#include "tool/parse/clang/reader.h"
#include "tool/parse/errors.h"

#include <string.h>

static GPtrArray *arguments_for(const Job *job, Arena *arena)
{
    GPtrArray *arguments = arena_list(arena);
    g_ptr_array_add(arguments, "-xc");
    g_ptr_array_add(arguments, "-resource-dir=" LIBCLANG_RESOURCE_DIR);
    if (job->directory)
        g_ptr_array_add(arguments, arena_format(arena, "-working-directory=%s", job->directory));
    for (const char *const *flag = job->flags; flag && *flag; flag++)
        if (!g_str_has_prefix(*flag, "-W") || g_str_has_prefix(*flag, "-Wp,"))
            g_ptr_array_add(arguments, (char *)*flag);
    g_ptr_array_add(arguments, "-Wno-everything");
    g_ptr_array_add(arguments, "-fno-spell-checking");
    return arguments;
}

static CXTranslationUnit translate(CXIndex index, const char *path, const GPtrArray *arguments,
                                   struct CXUnsavedFile *unsaved, unsigned unsaved_count)
{
    CXTranslationUnit translation = NULL;
    clang_parseTranslationUnit2(index, path, (const char *const *)arguments->pdata,
                                (int)arguments->len, unsaved, unsaved_count,
                                CXTranslationUnit_DetailedPreprocessingRecord, &translation);
    return translation;
}

/* A target, processor or dialect that libclang does not know gives no translation unit and no
 * diagnostic, so each such flag is tried on an empty file. */
static GPtrArray *accepted_arguments(CXIndex index, const char *path, const GPtrArray *arguments,
                                     Arena *arena)
{
    GPtrArray *accepted = arena_list(arena);
    FOR_EACH (char, argument, arguments) {
        g_ptr_array_add(accepted, argument);
        if (!g_regex_match_simple("^-([mfgO]|-?std=|-target=)", argument, G_REGEX_RAW, 0))
            continue;
        CXTranslationUnit probe =
            translate(index, path, accepted, &(struct CXUnsavedFile){path, "", 0}, 1);
        if (!probe)
            g_ptr_array_remove_index(accepted, accepted->len - 1);
        clang_disposeTranslationUnit(probe);
    }
    return accepted;
}

static GArray *unsaved_files(GHashTable *overlay, Arena *arena)
{
    GArray *files = arena_array(arena, sizeof(struct CXUnsavedFile));
    if (!overlay)
        return files;
    GHashTableIter entries;
    void *path, *text;
    for (g_hash_table_iter_init(&entries, overlay);
         g_hash_table_iter_next(&entries, &path, &text);) {
        struct CXUnsavedFile file = {path, ((GString *)text)->str, ((GString *)text)->len};
        g_array_append_val(files, file);
    }
    return files;
}

static void read_errors(Reader *self)
{
    unsigned count = clang_getNumDiagnostics(self->translation);
    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(self->translation, i);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
            const char *message =
                reader_string(self->scratch, clang_getDiagnosticSpelling(diagnostic));
            CXFile file = NULL;
            unsigned offset = 0;
            clang_getFileLocation(clang_getDiagnosticLocation(diagnostic), &file, NULL, NULL,
                                  &offset);
            if (file || !(g_str_has_prefix(message, "unknown argument") ||
                          g_str_has_prefix(message, "unsupported ")))
                parsed_add_error(&self->parsed, (Place){reader_source(self, file), offset},
                                 message);
        }
        clang_disposeDiagnostic(diagnostic);
    }
}

static void read_translation(Reader *self)
{
    Arena *scratch = self->scratch;
    self->sources = arena_map_by_address(scratch);
    for (int i = 0; i < QUALIFIER_SETS; i++)
        self->types[i] = arena_map_by_address(scratch);
    self->adjusted_types = arena_map_by_address(scratch);
    self->symbols = arena_map_by_address(scratch);
    self->declarations = arena_map_by_name(scratch);
    self->nodes = arena_list(scratch);

    reader_read_inclusions(self);
    read_errors(self);
    if (self->parsed.errors->len)
        return;
    GArray *top_level = self->cursors = arena_array(scratch, sizeof(CXCursor));
    reader_children(self, clang_getTranslationUnitCursor(self->translation));
    self->cursors = arena_array(scratch, sizeof(CXCursor));
    reader_read_preprocessing(self, top_level);
    reader_read_declarations(self, top_level);
    parsed_drop_trees_after_error(&self->parsed);
}

Parsed parse_with_clang(const Job *job, GHashTable *overlay)
{
    g_autoptr(Arena) scratch = arena_new();
    Reader reader = {.job = job, .parsed = parsed_new(job), .scratch = scratch};
    reader.unit = reader.parsed.unit;
    reader.arena = reader.unit->arena;
    reader.unit->is_typed = true;

    GPtrArray *arguments = arguments_for(job, scratch);
    GArray *unsaved = unsaved_files(overlay, scratch);
    CXIndex index = clang_createIndex(false, false);
    reader.translation =
        translate(index, job->path, arguments, (void *)unsaved->data, unsaved->len);
    if (!reader.translation) {
        arguments = accepted_arguments(index, job->path, arguments, scratch);
        reader.translation =
            translate(index, job->path, arguments, (void *)unsaved->data, unsaved->len);
    }
    if (reader.translation)
        read_translation(&reader);
    else
        parsed_add_error(&reader.parsed, (Place){0},
                         arena_format(scratch, "%s: the compiler could not read it", job->path));
    clang_disposeTranslationUnit(reader.translation);
    clang_disposeIndex(index);
    return reader.parsed;
}

Parsed *parse_all_with_clang(const GPtrArray *jobs, GHashTable *overlay, unsigned threads)
{
    (void)threads;
    Parsed *results = g_new0(Parsed, jobs->len);
    for (guint i = 0; i < jobs->len; i++)
        results[i] = parse_with_clang(jobs->pdata[i], overlay);
    return results;
}
