/* `unrecurse explain` makes one lesson, and `unrecurse gallery` a folder of linked pages from a
 * list of lessons. */
#include "tool/commands/command.h"
#include "tool/explain/growth.h"
#include "tool/explain/terminal.h"
#include "tool/output/files.h"

#include <string.h>

#define LIST_NAME "lessons.ini"

/* A compiler's complaint has several lines. */
static Status fail(const Run *run, const Diagnostic *error)
{
    g_auto(GStrv) lines = g_strsplit(error->message, "\n", -1);
    console_say(&run->errors, SEVERITY_ERROR, error->place, "%s", lines[0]);
    for (char **line = lines + 1; *line; line++)
        console_line(&run->errors, "%s", *line);
    return STATUS_ERROR;
}

/* Prints the errors and returns false if there is no lesson. */
static bool learn(const Run *run, Lesson *lesson, bool wants_stages)
{
    Parsed parsed = parse_with_clang(lesson->job, NULL);
    lesson->unit = arena_adopt(lesson->arena, parsed.unit, (GDestroyNotify)unit_free);
    if (parsed.errors->len) {
        run_print_parse_errors(run, lesson->job, parsed, SEVERITY_ERROR);
        run_print_flags_hint(run, lesson->job);
        return false;
    }
    const Diagnostic *error = lesson_make(lesson, wants_stages);
    if (error)
        fail(run, error);
    return !error;
}

static void add_page(const Run *run, GPtrArray *pages, const char *path, json_t *data)
{
    const GString *text = page_render(run->arena, data);
    OutputFile *file = ARENA_NEW(run->arena, OutputFile, 1);
    *file = (OutputFile){path_resolve(run->arena, NULL, path), {text->str, text->len}, NULL, NULL};
    g_ptr_array_add(pages, file);
}

static Status write_pages(const Run *run, const GPtrArray *pages, const char *first)
{
    const Diagnostic *error = files_write(run->arena, run->names, pages);
    if (error)
        return run_fail(run, error);
    console_line(&run->errors, "Wrote %s; open it in a browser.", first);
    return STATUS_DONE;
}

/* The first file is explained, and the others are linked with it. */
static const char *choose_files(const Run *run, Lesson *lesson, const char *page)
{
    FOR_EACH (const Input, input, run->project.inputs) {
        if (input->is_folder)
            return arena_format(run->arena, "%s is a folder; name a C file", input->given);
        if (page && strcmp(path_resolve(run->arena, NULL, page), input->path) == 0)
            return "-o names an input; name the page, as in -o page.html";
        if (input_index == 0)
            lesson->job = g_hash_table_lookup(run->project.files, input->path);
        else
            g_ptr_array_add(lesson->linked, (char *)input->path);
    }
    return lesson->job ? NULL : "name a C file";
}

static Status run_explain(Run *run)
{
    Lesson lesson = {.arena = run->arena, .linked = arena_list(run->arena)};
    LessonOptions *given = &lesson.options;
    const char *page = NULL;
    const GOptionEntry options[] = {
        {"call", 0, 0, G_OPTION_ARG_STRING, (void *)&given->call,
         "Run this expression, such as 'fib(5)', in place of main", "EXPRESSION"},
        {"args", 0, 0, G_OPTION_ARG_STRING, (void *)&given->arguments,
         "Arguments for main, quoted as for a shell", "WORDS"},
        {"input", 0, 0, G_OPTION_ARG_FILENAME, (void *)&given->input,
         "The program's standard input (default: empty)", "FILE"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, (void *)&page,
         "Write a page that steps through both versions", "FILE"},
        {"function", 0, 0, G_OPTION_ARG_STRING, (void *)&given->function,
         "Follow the cycle that holds NAME (default: the first that the run reaches)", "NAME"},
        {"stack-size", 0, 0, G_OPTION_ARG_STRING, (void *)&given->stack_size,
         "The native stack to run on (default: 8M)", "BYTES"},
        {"time-limit", 0, 0, G_OPTION_ARG_STRING, (void *)&given->time_limit,
         "Stop the program after this long (default: 5)", "SECONDS"},
        {0}};
    Status status;
    if (!run_read_options(run, options, &status))
        return status;
    if (!run_load_project(run))
        return STATUS_ERROR;
    const char *mistake = choose_files(run, &lesson, page);
    if (page && (!*page || g_str_has_suffix(page, ".c") || g_str_has_suffix(page, ".h")))
        mistake = "-o names the page to write, as in -o page.html";
    if (mistake)
        return run_misused(run, "%s", mistake);
    if (!learn(run, &lesson, page != NULL))
        return STATUS_ERROR;
    terminal_print_summary(&lesson);
    if (!page) {
        terminal_print_details(&lesson);
        return STATUS_DONE;
    }
    fflush(stdout);
    GPtrArray *pages = arena_list(run->arena);
    add_page(run, pages, page, page_data(&lesson));
    return write_pages(run, pages, page);
}

const Command explain_command = {
    "explain", "FILE...", "Run a recursive function and its rewrite, and show both stacks",
    "Shows how a recursive function works, beside the loop that it becomes: in the terminal, or "
    "with -o as one page that steps through both.\n\n"
    "This RUNS THE CODE, three times, with your rights and in the current folder. It is built with "
    "$CC or cc, and stopped at a limit of time or output. Further files are linked with the "
    "first.\n\n"
    "Exits with 0 when there is a lesson, even of a program that crashed, and with 2 when there is "
    "none.",
    run_explain};

typedef struct Gallery {
    Run *run;
    GKeyFile *list;
    const char *folder;
    char **names;
} Gallery;

static const char *value_of(const Gallery *self, const char *name, const char *key)
{
    char *value = g_key_file_get_string(self->list, name, key, NULL);
    return value ? arena_adopt(self->run->arena, value, g_free) : NULL;
}

static json_t *link_to(const Gallery *self, const char *name)
{
    Arena *arena = self->run->arena;
    if (!name)
        return json_null();
    const char *title = value_of(self, name, "title");
    return json_pack("{so so so}", "name", page_text(arena, name), "title",
                     page_text(arena, title ? title : name), "summary",
                     page_text(arena, value_of(self, name, "summary")));
}

/* Prints the error and returns NULL if the lesson cannot be made. */
static json_t *make_lesson(const Gallery *self, const char *name)
{
    Run *run = self->run;
    g_autoptr(Arena) arena = arena_new();
    json_t *data = NULL;
    if (g_strcmp0(value_of(self, name, "kind"), "growth") == 0) {
        const Diagnostic *error = growth_measure(arena, run->project.jobs->pdata[0], &data);
        if (error)
            fail(run, error);
        return error ? NULL : json_pack("{ss so}", "kind", "growth", "growth", data);
    }
    const char *input = value_of(self, name, "input");
    Lesson lesson = {arena,
                     {value_of(self, name, "call"), value_of(self, name, "args"),
                      value_of(self, name, "function"),
                      input ? path_resolve(arena, self->folder, input) : NULL,
                      value_of(self, name, "stack-size"), value_of(self, name, "time-limit")},
                     .linked = arena_list(arena)};
    const char *file = value_of(self, name, "file");
    file = file ? file : arena_format(arena, "%s.c", name);
    lesson.job = g_hash_table_lookup(run->project.files, path_resolve(arena, self->folder, file));
    if (!lesson.job)
        fail(run, diagnostic_error(arena, NO_PLACE, "there is no %s beside " LIST_NAME, file));
    return lesson.job && learn(run, &lesson, true) ? page_data(&lesson) : NULL;
}

static Status write_gallery(const Gallery *self, const char *output)
{
    Run *run = self->run;
    Arena *arena = run->arena;
    GPtrArray *pages = arena_list(arena);
    json_auto_t *links = json_array();
    for (char **name = self->names; *name; name++) {
        if (strcmp(*name, "gallery") == 0)
            continue;
        if (strchr(*name, '/') || strcmp(*name, "index") == 0)
            return fail(run,
                        diagnostic_error(arena, NO_PLACE, "a page cannot be named '%s'", *name));
        json_t *data = make_lesson(self, *name);
        if (!data) {
            console_say(&run->errors, SEVERITY_NOTE, NO_PLACE, "in [%s] of " LIST_NAME, *name);
            return STATUS_ERROR;
        }
        json_object_update_new(data, link_to(self, *name));
        json_object_set_new(data, "text", page_text(arena, value_of(self, *name, "text")));
        json_object_set_new(data, "next", link_to(self, name[1]));
        add_page(run, pages, arena_format(arena, "%s/%s.html", output, *name), data);
        json_array_append_new(links, link_to(self, *name));
    }
    const char *index = path_join(arena, output, "index.html");
    const char *title = value_of(self, "gallery", "title");
    add_page(run, pages, index,
             json_pack("{ss so so sO}", "kind", "index", "title",
                       page_text(arena, title ? title : "Lessons"), "text",
                       page_text(arena, value_of(self, "gallery", "text")), "lessons", links));
    return write_pages(run, pages, index);
}

static Status run_gallery(Run *run)
{
    const char *output = NULL;
    const GOptionEntry options[] = {{"output", 'o', 0, G_OPTION_ARG_FILENAME, (void *)&output,
                                     "Write the pages in this folder", "DIR"},
                                    {0}};
    Status status;
    if (!run_read_options(run, options, &status))
        return status;
    if (!output || !*output || run->request.paths->len > 1)
        return run_misused(run, "name one folder of lessons, and with -o a folder for the pages");
    if (!run_load_project(run))
        return STATUS_ERROR;
    g_autoptr(GKeyFile) list = g_key_file_new();
    Gallery self = {run, list, ((const Input *)run->project.inputs->pdata[0])->folder, NULL};
    const char *path = path_join(run->arena, self.folder, LIST_NAME);
    g_autofree char *text = NULL;
    g_autoptr(GError) failure = NULL;
    if (!g_file_get_contents(path, &text, NULL, &failure) ||
        !g_key_file_load_from_data(list, text + text_mark_length(text), (gsize)-1, G_KEY_FILE_NONE,
                                   &failure))
        return fail(run,
                    diagnostic_error(run->arena, NO_PLACE, LIST_NAME ": %s", failure->message));
    g_auto(GStrv) names = self.names = g_key_file_get_groups(list, NULL);
    if (g_strcmp0(names[0], "gallery") != 0 ||
        g_strcmp0(value_of(&self, "gallery", "version"), "1") != 0)
        return fail(run, diagnostic_error(run->arena, NO_PLACE,
                                          LIST_NAME " must begin with [gallery] and version = 1"));
    return write_gallery(&self, output);
}

const Command gallery_command = {
    "gallery", "DIR", "Build linked lesson pages from a folder of programs",
    "Makes a page, as 'unrecurse explain' does, for each lesson in the folder's " LIST_NAME
    ", and an index. This RUNS THE CODE of each.",
    run_gallery};
