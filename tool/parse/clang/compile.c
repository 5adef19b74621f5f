/* Runs libclang on one job, and hands what compiles to the reader. */
#include "tool/parse/clang/reader.h"
#include "tool/parse/errors.h"
#include "tool/parse/input.h"
#include "tool/parse/workers.h"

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
    g_ptr_array_add(arguments, "-fbracket-depth=20000");
    /* The statements under an OpenMP directive would be hidden from the tree. */
    g_ptr_array_add(arguments, "-fno-openmp");
    if (job->flags && g_strv_contains(job->flags, "-fopenmp"))
        g_ptr_array_add(arguments, "-D_OPENMP=201511");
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

bool reader_probe(Reader *self, const char *text, int64_t *value)
{
    const char *path = self->job->path;
    CXIndex index = clang_createIndex(false, false);
    CXTranslationUnit probe = translate(index, path, arguments_for(self->job, self->scratch),
                                        &(struct CXUnsavedFile){path, text, strlen(text)}, 1);
    bool is_known = probe && clang_getNumDiagnostics(probe) == 0;
    if (is_known) {
        Children all = reader_children(self, clang_getTranslationUnitCursor(probe));
        is_known = reader_evaluate(reader_child(self, all, all.count - 1), value);
        reader_release(self, all);
    }
    clang_disposeTranslationUnit(probe);
    clang_disposeIndex(index);
    return is_known;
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

/* libclang takes minutes over a chain of `else if` that is too deep to be accepted anyway. */
static bool has_endless_chain(const char *text, uint32_t length)
{
    g_autoptr(GArray) chains = g_array_new(false, true, sizeof(unsigned)); /* by open brace */
    if (length / strlen("else if(x);") < NODE_MAX_DEPTH)
        return false;
    Lexer lexer = lexer_over(text, (Span){0, length});
    g_array_set_size(chains, 1);
    bool follows_else = false;
    for (Token token; (token = lexer_next_code(&lexer)).kind != TOKEN_END;) {
        unsigned *chain = &g_array_index(chains, unsigned, chains->len - 1);
        if (token.text[0] == 'i' && token_is(token, "if") &&
            (*chain = follows_else ? *chain + 1 : 0) >= NODE_MAX_DEPTH)
            return true;
        if (token.text[0] == '{' || (token.text[0] == '}' && chains->len > 1))
            g_array_set_size(chains, token.text[0] == '{' ? chains->len + 1 : chains->len - 1);
        follows_else = token.text[0] == 'e' && token_is(token, "else");
    }
    return false;
}

/* False, with an error recorded, for a file that libclang should not be given. */
static bool admit(Reader *self, GHashTable *overlay)
{
    if (overlay && g_hash_table_contains(overlay, self->job->path))
        return true;
    g_autoptr(GBytes) bytes = NULL;
    const char *problem = input_read(self->scratch, self->job->path, &bytes);
    size_t length = 0;
    const char *text = problem ? NULL : g_bytes_get_data(bytes, &length);
    if (length && has_endless_chain(text, (uint32_t)length))
        problem = arena_format(self->scratch,
                               "%s has a chain of more than %d 'else if', which is the limit",
                               self->job->path, NODE_MAX_DEPTH);
    if (problem)
        parsed_add_error(&self->parsed, (Place){0}, problem);
    return !problem;
}

Parsed compile_with_clang(const Job *job, GHashTable *overlay, bool for_analysis)
{
    g_autoptr(Arena) scratch = arena_new();
    Reader reader = {.job = job, .parsed = parsed_new(job), .scratch = scratch};
    reader.unit = reader.parsed.unit;
    reader.arena = reader.unit->arena;
    reader.for_analysis = for_analysis;
    if (!admit(&reader, overlay))
        return reader.parsed;

    GPtrArray *arguments = arguments_for(job, scratch);
    /* This spares the analyses behind warnings, but also mutes the pragmas that a rewrite's
     * options are checked with. */
    if (!overlay)
        g_ptr_array_add(arguments, "-w");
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
