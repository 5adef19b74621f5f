#include "tool/explain/bench.h"

#include "tool/project/compile_command.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

extern const char explain_probes_h[], explain_record_h[], explain_values_h[], explain_recorder_h[];

enum { COMPILE_SECONDS = 300, MAX_OUTPUT_KEPT = 1 << 16, MAX_MESSAGE_LINES = 12 };

void words_add(GPtrArray *self, ...)
{
    va_list words;
    va_start(words, self);
    for (char *word; (word = va_arg(words, char *));)
        g_ptr_array_add(self, word);
    va_end(words);
}

void bench_close(Bench *self)
{
    if (self->folder) {
        g_autoptr(GDir) folder = g_dir_open(self->folder, 0, NULL);
        for (const char *name; folder && (name = g_dir_read_name(folder));)
            g_remove(bench_path(self, name));
        g_rmdir(self->folder);
    }
    interrupts_release(&self->mask_before);
}

const Diagnostic *bench_open(Bench *self, Arena *arena, const Job *job)
{
    *self = (Bench){arena, job, .mask_before = interrupts_hold()};
    g_autoptr(GError) failure = NULL;
    g_autofree char *folder = g_dir_make_tmp("unrecurse-XXXXXX", &failure);
    if (!folder)
        return diagnostic_error(arena, NO_PLACE, "%s", failure->message);
    self->folder = path_resolve(arena, NULL, folder);
    const char *variable = g_getenv("CC");
    GPtrArray *compiler = variable ? compile_command_split(arena, variable) : NULL;
    if (!compiler || compiler->len == 0) {
        compiler = arena_list(arena);
        g_ptr_array_add(compiler,
                        job->database && job->compiler == COMPILER_CLANG ? "clang" : "cc");
    }
    self->compiler = compiler;
    return NULL;
}

const char *bench_path(const Bench *self, const char *name)
{
    return path_join(self->arena, self->folder, name);
}

const Diagnostic *bench_write(const Bench *self, const char *name, const char *text, size_t length)
{
    g_autoptr(GError) failure = NULL;
    if (g_file_set_contents_full(bench_path(self, name), text, (gssize)length,
                                 G_FILE_SET_CONTENTS_NONE, 0600, &failure))
        return NULL;
    return diagnostic_error(self->arena, NO_PLACE, "%s", failure->message);
}

static GBytes *map(const Bench *self, const char *name)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(bench_path(self, name), false, NULL);
    GBytes *bytes = file ? g_mapped_file_get_bytes(file) : g_bytes_new(NULL, 0);
    /* The next run makes a new file, and leaves this mapping as it is. */
    g_remove(bench_path(self, name));
    return arena_adopt(self->arena, bytes, (GDestroyNotify)g_bytes_unref);
}

static GString *beginning(const Bench *self, GBytes *bytes)
{
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_string_append_len(arena_string(self->arena), data ? data : "",
                               (gssize)MIN(size, MAX_OUTPUT_KEPT));
}

const Diagnostic *bench_compile(const Bench *self, const GPtrArray *words, const char *what)
{
    ProcessRequest request = {.words = arena_list(self->arena),
                              .directory = self->job->directory,
                              .output = "/dev/null",
                              .errors = bench_path(self, "errors"),
                              .seconds = COMPILE_SECONDS};
    g_ptr_array_extend(request.words, self->compiler, NULL, NULL);
    g_ptr_array_extend(request.words, (GPtrArray *)words, NULL, NULL);
    Ending ending;
    const Diagnostic *error = process_run(self->arena, &request, &ending);
    if (error)
        return diagnostic_error(self->arena, NO_PLACE, "%s; set CC to a C compiler",
                                error->message);
    if (ending.kind == ENDING_EXIT && ending.code == 0)
        return NULL;
    g_auto(GStrv) lines = g_strsplit(beginning(self, map(self, "errors"))->str, "\n", -1);
    GString *message = arena_string(self->arena);
    g_string_printf(message, "%s cannot build %s:", (char *)self->compiler->pdata[0], what);
    for (int i = 0; lines[i] && i < MAX_MESSAGE_LINES; i++)
        if (*lines[i] && !strstr(lines[i], "in function"))
            g_string_append_printf(message, "\n  %s", lines[i]);
    if (strstr(message->str, "undefined"))
        g_string_append(message, "\nName the other files that it needs after the first, and "
                                 "libraries after '--'.");
    return diagnostic_error(self->arena, NO_PLACE, "%s", message->str);
}

/* Flags that would stop the build for a warning, or change the frames that are measured. */
static bool is_dropped(const char *flag)
{
    static const char *const starts[] = {"-W",         "-pedantic", "--pedantic", "-O",
                                         "-fsanitize", "-flto",     "--coverage", "-fprofile"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (g_str_has_prefix(flag, starts[i]))
            return !g_str_has_prefix(flag, "-Wno-") && !g_str_has_prefix(flag, "-Wl,") &&
                   !g_str_has_prefix(flag, "-Wp,");
    return false;
}

const Diagnostic *bench_build_recorder(const Bench *self)
{
    static const struct {
        const char *name, *text;
    } files[] = {{"urx_probes.h", explain_probes_h},
                 {"urx_record.h", explain_record_h},
                 {"urx_values.h", explain_values_h},
                 {"recorder.c", explain_recorder_h}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const Diagnostic *error =
            bench_write(self, files[i].name, files[i].text, strlen(files[i].text));
        if (error)
            return error;
    }
    GPtrArray *words = arena_list(self->arena);
    for (const char *const *flag = self->job->flags; *flag; flag++)
        if (g_str_has_prefix(*flag, "-m"))
            words_add(words, *flag, NULL);
    words_add(words, "-std=gnu11", "-w", "-Og", "-c", bench_path(self, "recorder.c"), "-o",
              bench_path(self, "recorder.o"), NULL);
    return bench_compile(self, words, "the recorder");
}

const Diagnostic *bench_build(const Bench *self, const GString *text, const GPtrArray *linked,
                              bool has_call)
{
    Arena *arena = self->arena;
    /* A probe takes the address of every variable. */
    GString *file = arena_string(arena);
    g_autofree char *name = g_strescape(self->job->path, NULL);
    g_string_printf(file, "#include \"urx_probes.h\"\n#define register\n#line 1 \"%s\"\n", name);
    size_t mark = text_mark_length(text->str);
    g_string_append_len(file, text->str + mark, (gssize)(text->len - mark));
    const Diagnostic *error = bench_write(self, "program.c", file->str, file->len);
    if (error)
        return error;

    GPtrArray *words = arena_list(arena);
    words_add(words, "-iquote", path_folder(arena, self->job->path), bench_path(self, "program.c"),
              bench_path(self, "recorder.o"), NULL);
    g_ptr_array_extend(words, (GPtrArray *)linked, NULL, NULL);
    for (const char *const *flag = self->job->flags; *flag; flag++)
        if (!is_dropped(*flag))
            words_add(words, *flag, NULL);
    /* Functions that the run does not need may lack theirs. */
    words_add(words, "-w", "-O0", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections",
              "-pthread", "-lm", "-o", bench_path(self, BENCH_PROGRAM),
              has_call ? "-Wl,--wrap=main" : NULL, NULL);
    return bench_compile(self, words, path_name(self->job->path));
}

const Diagnostic *bench_run(const Bench *self, const RunRequest *request, Recording *recording)
{
    const uint64_t settings[] = {request->max_events, request->max_turns, request->stop_depth,
                                 request->stops_when_cut};
    const char *record = bench_path(self, "record");
    const Diagnostic *error = bench_write(self, "record", (const char *)settings, sizeof settings);
    if (!error && truncate(record, sizeof(struct urx_record)) != 0)
        error = diagnostic_error(self->arena, NO_PLACE, "cannot write %s: %s", record,
                                 g_strerror(errno));
    ProcessRequest process = {.words = arena_list(self->arena),
                              .variable = URX_RECORD_VARIABLE,
                              .value = record,
                              .input = request->input,
                              .output = bench_path(self, "output"),
                              .errors = bench_path(self, "errors"),
                              .stack_bytes = request->stack_bytes,
                              .seconds = request->seconds};
    words_add(process.words, bench_path(self, BENCH_PROGRAM), NULL);
    g_ptr_array_extend(process.words, (GPtrArray *)request->arguments, NULL, NULL);
    if (error || (error = process_run(self->arena, &process, &recording->ending)))
        return error;

    size_t size;
    const struct urx_record *shared = g_bytes_get_data(map(self, "record"), &size);
    if (size != sizeof *shared || shared->trace_length > sizeof shared->trace ||
        shared->result[sizeof shared->result - 1] || shared->profile_shift > 63)
        return diagnostic_error(self->arena, NO_PLACE,
                                "the program wrote over the record of its run; look for a stray "
                                "pointer with -fsanitize=address");
    GBytes *output = map(self, "output");
    recording->record = shared;
    recording->output = beginning(self, output);
    recording->errors = beginning(self, map(self, "errors"));
    recording->output_bytes = g_bytes_get_size(output);
    recording->output_hash =
        arena_adopt(self->arena, g_compute_checksum_for_bytes(G_CHECKSUM_MD5, output), g_free);
    return NULL;
}
