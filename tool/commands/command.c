#include "tool/commands/command.h"

#include "tool/config/value.h"

#include <string.h>

enum { HELP_WIDTH = 80, HELP_INDENT = 28, MAX_THREADS = 256, MAX_ERRORS_SHOWN = 5 };

void print_version(void)
{
    puts("unrecurse " UNRECURSE_VERSION);
}

Status run_fail(const Run *self, const Diagnostic *error)
{
    console_print(&self->errors, error);
    return STATUS_ERROR;
}

Status run_misused(const Run *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    console_say(&self->errors, SEVERITY_ERROR, NO_PLACE, "%s", message);
    console_line(&self->errors, "Try 'unrecurse %s%s--help'.",
                 self->command ? self->command->name : "", self->command ? " " : "");
    return STATUS_ERROR;
}

static void print_wrapped(const char *text, int indent)
{
    for (int column = indent; *text;) {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > HELP_WIDTH)
            column = printf("\n%*s", indent, "") - 1;
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        if (*text == '\n')
            column = printf("\n%*s", indent, "") - 1;
        text += *text != '\0';
    }
    putchar('\n');
}

/* GOption's own help neither wraps nor stays ASCII. */
static void print_help(const Command *command, const GOptionEntry *options)
{
    printf("Usage: unrecurse %s %s [OPTION]... [-- COMPILER_FLAGS]\n\n", command->name,
           command->operands);
    print_wrapped(command->description, 0);
    puts("\nOptions:");
    for (const GOptionEntry *option = options; option->long_name; option++) {
        int column = option->short_name ? printf("  -%c, ", option->short_name) : printf("%6s", "");
        column += printf("--%s", option->long_name);
        if (option->arg_description)
            column += printf(" %s", option->arg_description);
        if (column + 2 > HELP_INDENT)
            column = printf("\n") - 1;
        printf("%*s", HELP_INDENT - column, "");
        print_wrapped(option->description, HELP_INDENT);
    }
}

static const GOptionEntry *find_option(const GOptionEntry *options, const char *word)
{
    for (const GOptionEntry *option = options; word[0] == '-' && option->long_name; option++)
        if (word[1] == '-' ? strcmp(word + 2, option->long_name) == 0
                           : word[1] && word[1] == option->short_name)
            return option;
    return NULL;
}

/* Takes the compiler's flags off the end, and splits "-j4", which GOption does not accept. */
static GPtrArray *separate_words(Run *self, const GOptionEntry *options)
{
    GPtrArray *words = arena_list(self->arena);
    g_ptr_array_add(words, "unrecurse");
    char **argument = self->arguments;
    for (; *argument && strcmp(*argument, "--") != 0; argument++) {
        char *word = *argument;
        const GOptionEntry *option = find_option(options, word);
        bool takes_value = option && option->arg != G_OPTION_ARG_NONE;
        if (takes_value && word[1] != '-' && word[2]) {
            g_ptr_array_add(words, arena_text(self->arena, word, 2));
            g_ptr_array_add(words, word + 2 + (word[2] == '='));
            continue;
        }
        g_ptr_array_add(words, word);
        if (takes_value && argument[1])
            g_ptr_array_add(words, *++argument);
    }
    if (*argument) {
        self->request.flags = arena_list(self->arena);
        while (*++argument)
            g_ptr_array_add(self->request.flags, *argument);
    }
    return words;
}

static bool looks_like_compiler_flag(const char *word)
{
    return word[0] == '-' && word[1] &&
           (strchr("DUIWO", word[1]) || g_str_has_prefix(word, "-std="));
}

/* GOption converts strings from the locale's encoding, and leaves file names as they are. */
static void keep_bytes(GOptionEntry *options)
{
    for (GOptionEntry *option = options; option->long_name; option++) {
        if (option->arg == G_OPTION_ARG_STRING)
            option->arg = G_OPTION_ARG_FILENAME;
        if (option->arg == G_OPTION_ARG_STRING_ARRAY)
            option->arg = G_OPTION_ARG_FILENAME_ARRAY;
    }
}

static bool parse_words(Run *self, const GOptionEntry *options)
{
    GPtrArray *words = separate_words(self, options);
    const char *flag = NULL;
    FOR_EACH (const char, word, words) {
        const GOptionEntry *owner =
            word_index ? find_option(options, words->pdata[word_index - 1]) : NULL;
        if (!flag && looks_like_compiler_flag(word) && (!owner || owner->arg == G_OPTION_ARG_NONE))
            flag = word;
    }
    if (flag) {
        run_misused(self, "%s is a compiler flag; put those last, after '--'", flag);
        return false;
    }

    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, false);
    g_option_context_add_main_entries(context, options, NULL);
    int count = (int)words->len;
    g_ptr_array_add(words, NULL);
    char **rest = (char **)words->pdata;
    /* Values are read back from the same variables, which may hold defaults that are not ours. */
    GPtrArray *defaults = arena_list(self->arena);
    for (const GOptionEntry *option = options; option->long_name; option++) {
        bool is_text =
            option->arg == G_OPTION_ARG_FILENAME || option->arg == G_OPTION_ARG_FILENAME_ARRAY;
        g_ptr_array_add(defaults, is_text ? *(void **)option->arg_data : NULL);
    }
    g_autoptr(GError) failure = NULL;
    if (!g_option_context_parse(context, &count, &rest, &failure)) {
        failure->message[0] = g_ascii_tolower(failure->message[0]);
        run_misused(self, "%s", failure->message);
        return false;
    }
    for (guint i = 0; i < defaults->len; i++) {
        void **value = options[i].arg_data;
        if (options[i].arg == G_OPTION_ARG_FILENAME && *value != defaults->pdata[i])
            arena_adopt(self->arena, *value, g_free);
        if (options[i].arg == G_OPTION_ARG_FILENAME_ARRAY && *value != defaults->pdata[i])
            arena_adopt(self->arena, *value, (GDestroyNotify)g_strfreev);
    }
    for (int i = 1; i < count; i++)
        g_ptr_array_add(self->request.paths, rest[i]);
    return true;
}

bool run_read_options(Run *self, const GOptionEntry *options, Status *status)
{
    ProjectRequest *request = &self->request;
    *request =
        (ProjectRequest){.paths = arena_list(self->arena), .excludes = arena_list(self->arena)};
    const char *threads = NULL;
    char **excludes = NULL;
    gboolean wants_help = false, wants_version = false;
    const GOptionEntry shared[] = {
        {"build-dir", 'p', 0, G_OPTION_ARG_FILENAME, (void *)&request->build_folder,
         "Take compiler flags from the compile_commands.json in DIR", "DIR"},
        {"jobs", 'j', 0, G_OPTION_ARG_STRING, (void *)&threads,
         "Parse N files at once (default: one per processor)", "N"},
        {"config", 0, 0, G_OPTION_ARG_FILENAME, (void *)&request->config_path,
         "Read FILE instead of the nearest .unrecurse.ini", "FILE"},
        {"exclude", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&excludes,
         "Leave out the files and folders that match; may be repeated", "PATTERN"},
        {"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, "Show the options and exit", NULL},
        {"version", 0, 0, G_OPTION_ARG_NONE, &wants_version, "Show the version and exit", NULL},
    };
    g_autoptr(GArray) all = g_array_new(true, true, sizeof(GOptionEntry));
    for (; options->long_name; options++)
        g_array_append_vals(all, options, 1);
    g_array_append_vals(all, shared, G_N_ELEMENTS(shared));
    GOptionEntry *entries = &g_array_index(all, GOptionEntry, 0);
    keep_bytes(entries);

    *status = STATUS_ERROR;
    if (!parse_words(self, entries))
        return false;
    if (wants_help || wants_version) {
        if (wants_help)
            print_help(self->command, entries);
        else
            print_version();
        *status = STATUS_DONE;
        return false;
    }
    uint64_t count = g_get_num_processors();
    const Diagnostic *error =
        threads ? value_count((Value){"-j", threads, NO_PLACE}, self->arena, &count) : NULL;
    if (error || request->paths->len == 0) {
        run_misused(self, "%s", error ? error->message : "no input; name a C file");
        return false;
    }
    self->threads = (unsigned)MIN(count, MAX_THREADS);
    for (; excludes && *excludes; excludes++)
        g_ptr_array_add(request->excludes, *excludes);
    FOR_EACH (const char, path, request->paths)
        path_names_add(self->names, path);
    return true;
}

bool run_load_project(Run *self)
{
    const Diagnostic *error = project_load(&self->project, self->arena, &self->request);
    if (error)
        run_fail(self, error);
    return !error;
}

static Place error_place(const Run *self, const Unit *unit, const ParseError *error)
{
    if (!error->path)
        return NO_PLACE;
    FOR_EACH (const Source, source, unit->sources)
        if (strcmp(source->path, error->path) == 0)
            return (Place){source, MIN(error->offset, source->length)};
    g_autofree char *text = NULL;
    size_t length;
    if (!g_file_get_contents(error->path, &text, &length, NULL) || error->offset > length)
        return NO_PLACE;
    return (Place){source_new(self->arena, error->path, text, length), error->offset};
}

void run_print_parse_errors(const Run *self, const Job *job, Parsed parsed, Severity severity)
{
    const char *shown = path_names_show(self->names, job->path);
    FOR_EACH (const ParseError, error, parsed.errors) {
        if (error_index == MAX_ERRORS_SHOWN) {
            console_say(&self->errors, SEVERITY_NOTE, NO_PLACE, "and %u more in %s",
                        parsed.errors->len - MAX_ERRORS_SHOWN, shown);
            break;
        }
        Place place = error_place(self, parsed.unit, error);
        if (!place.source) {
            console_say(&self->errors, severity, place, "%s: %s", shown, error->message);
            continue;
        }
        if (error_index == 0 && strcmp(place.source->path, job->path) != 0)
            console_line(&self->errors, "In a file included from %s:", shown);
        console_say(&self->errors, severity, place, "%s", error->message);
    }
}

void run_print_flags_hint(const Run *self, const Job *job)
{
    const char *origin = "no compiler flags; if it needs some, give them after '--' (as in "
                         "'-- -Iinclude -DNAME') or name a build folder with -p";
    if (job->database)
        origin = arena_format(self->arena,
                              "flags from %s; if they are stale or headers are yet to be "
                              "generated, build first, or give flags after '--'",
                              path_names_show(self->names, job->database));
    else if (self->request.flags)
        origin = "only the flags after '--'; check that they have every -I, -D and -std of "
                 "its build";
    console_say(&self->errors, SEVERITY_NOTE, NO_PLACE, "%s was read with %s",
                path_names_show(self->names, job->path), origin);
}
