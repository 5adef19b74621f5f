/* `unrecurse rewrite`: decides which cycles to rewrite and which files may change, runs the
 * pipeline, delivers its text, and only then reports what was done. */
#include "tool/commands/reading.h"
#include "tool/config/rewrite_settings.h"
#include "tool/config/targets.h"
#include "tool/config/value.h"
#include "tool/output/destination.h"
#include "tool/project/ownership.h"
#include "tool/report/outcome.h"
#include "tool/verdict/verdict.h"

#include <string.h>

/* A cycle that the user asked about. */
typedef struct Choice {
    const Cycle *cycle;
    CycleSettings settings;
    const char *why_left; /* NULL if it goes to the pipeline */
    bool is_failure;      /* it was left against the user's wish */
} Choice;

typedef struct Rewrite {
    Run *run;
    Destination destination;
    RewriteSettings *settings;
    GPtrArray *functions; /* the names given with --function */
    Reading reading;
    Ownership ownership;
    const Graph *graph;
    Judge *judge;          /* made on first use */
    GPtrArray *choices;    /* Choice, in the graph's order */
    GHashTable *choice_of; /* a Cycle to its Choice */
} Rewrite;

static const char only_one_file[] =
    "this output holds only the one file; use -i, -o DIR or --diff to rewrite its headers too";

static bool is_folder(const char *path)
{
    return g_str_has_suffix(path, "/") || g_file_test(path, G_FILE_TEST_IS_DIR);
}

/* Returns the mistake, or NULL. */
static const char *choose_destination(Rewrite *self, bool is_in_place, bool is_diff)
{
    Destination *destination = &self->destination;
    const char *path = destination->path;
    const GPtrArray *inputs = self->run->request.paths;
    bool is_tree = inputs->len > 1 || g_file_test(inputs->pdata[0], G_FILE_TEST_IS_DIR);
    if ((path != NULL) + is_in_place + is_diff > 1)
        return "choose one of -o, -i and --diff";
    if (path && !*path)
        return "-o needs a name";
    if (is_in_place || is_diff)
        destination->kind = is_diff ? DESTINATION_DIFF : DESTINATION_IN_PLACE;
    else if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        destination->kind = DESTINATION_STANDARD_OUTPUT;
    else if (is_folder(path) || destination->root ||
             (is_tree && !g_str_has_suffix(path, ".c") && !g_file_test(path, G_FILE_TEST_EXISTS)))
        destination->kind = DESTINATION_FOLDER;
    else
        destination->kind = DESTINATION_FILE;

    if (is_tree && destination_holds_one_file(destination))
        return "a folder or several files need -i, -o DIR or --diff";
    if (destination->root && destination->kind != DESTINATION_FOLDER)
        return "--root needs -o DIR";
    if (destination->depfile && destination->kind != DESTINATION_FILE &&
        destination->kind != DESTINATION_FOLDER)
        return "--depfile needs -o";
    if (destination->kind == DESTINATION_FOLDER)
        self->run->request.output_folder = path_resolve(self->run->arena, NULL, path);
    if (destination->kind == DESTINATION_FOLDER || destination->kind == DESTINATION_FILE)
        path_names_add(self->run->names, path);
    return NULL;
}

static bool read_options(Rewrite *self, Status *status)
{
    Run *run = self->run;
    Destination *destination = &self->destination;
    gboolean is_in_place = false, is_diff = false;
    char **functions = NULL;
    const GOptionEntry own[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, (void *)&destination->path,
         "Write to this file, or mirror the tree in this folder", "PATH"},
        {"in-place", 'i', 0, G_OPTION_ARG_NONE, &is_in_place, "Change the files themselves", NULL},
        {"diff", 0, 0, G_OPTION_ARG_NONE, &is_diff, "Print a patch for 'git apply'", NULL},
        {"root", 0, 0, G_OPTION_ARG_FILENAME, (void *)&destination->root,
         "With -o, mirror DIR (default: the least that holds the paths and the changes)", "DIR"},
        {"depfile", 0, 0, G_OPTION_ARG_FILENAME, (void *)&destination->depfile,
         "With -o, list the files that were read in FILE, as a Make rule", "FILE"},
        {"function", 0, 0, G_OPTION_ARG_STRING_ARRAY, (void *)&functions,
         "Rewrite only the cycle that holds NAME; may be repeated", "NAME"},
    };
    g_autoptr(GArray) options = g_array_new(true, true, sizeof(GOptionEntry));
    g_array_append_vals(options, own, G_N_ELEMENTS(own));
    rewrite_settings_add_options(self->settings, options);
    if (!run_read_options(run, &g_array_index(options, GOptionEntry, 0), status))
        return false;

    const Diagnostic *error = rewrite_settings_read_options(self->settings);
    const char *mistake = error ? error->message : choose_destination(self, is_in_place, is_diff);
    for (; functions && *functions; functions++) {
        GPtrArray *names = value_split(run->arena, *functions);
        g_ptr_array_extend(self->functions, names, NULL, NULL);
        if (names->len == 0)
            mistake = "--function needs a name";
    }
    if (mistake)
        *status = run_misused(run, "%s", mistake);
    return !mistake;
}

static bool has_function(const GPtrArray *functions, const char *name)
{
    FOR_EACH (const Function, function, functions)
        if (strcmp(function->name, name) == 0)
            return true;
    return false;
}

static const Diagnostic *check_names(const Rewrite *self, const char *option,
                                     const GPtrArray *names)
{
    FOR_EACH (const char, name, names) {
        if (!has_function(self->graph->functions, name))
            return diagnostic_error(self->run->arena, NO_PLACE,
                                    "%s: the input defines no function '%s'", option, name);
        bool is_recursive = false;
        FOR_EACH (const Cycle, cycle, self->graph->cycles)
            is_recursive = is_recursive || has_function(cycle->members, name);
        if (!is_recursive)
            console_say(&self->run->errors, SEVERITY_NOTE, NO_PLACE, "%s: '%s' is not recursive",
                        option, name);
    }
    return NULL;
}

static bool is_named(const Rewrite *self, const Cycle *cycle)
{
    FOR_EACH (const char, name, self->functions)
        if (has_function(cycle->members, name))
            return true;
    return false;
}

static bool fits_destination(const Rewrite *self, const char *path)
{
    const Input *input = self->run->project.inputs->pdata[0];
    return !destination_holds_one_file(&self->destination) || strcmp(path, input->path) == 0;
}

static bool may_edit(void *context, const char *path)
{
    const Rewrite *self = context;
    return fits_destination(self, path) && ownership_owner(&self->ownership, path) == OWNER_PROJECT;
}

static RewriteOptions options_for(void *context, const Cycle *cycle)
{
    const Rewrite *self = context;
    const Choice *choice = g_hash_table_lookup(self->choice_of, cycle);
    /* The pipeline may ask about a part of a cycle, whose members have already agreed. */
    CycleSettings settings;
    if (!choice)
        rewrite_settings_for(self->settings, cycle, &settings);
    return choice ? choice->settings.options : settings.options;
}

/* The owner with the best claim to any member. */
static Owner cycle_owner(const Rewrite *self, const Cycle *cycle)
{
    Owner best = OWNER_OTHER;
    FOR_EACH (const Function, member, cycle->members) {
        Owner owner = ownership_owner(&self->ownership, member->source->path);
        best = MIN(best, owner);
    }
    return best;
}

static guint count_misfits(const Rewrite *self, const Cycle *cycle)
{
    guint count = 0;
    FOR_EACH (const Function, member, cycle->members)
        count += !fits_destination(self, member->source->path);
    return count;
}

static void decide(Rewrite *self, Choice *choice, Owner owner)
{
    static const char *const others[] = {
        [OWNER_NOT_ASKED] = "its file is excluded, or was not given",
        [OWNER_BUILD] = "the build generates its file",
        [OWNER_OTHER] = "its file is outside the project (name the file to rewrite it)"};
    Arena *arena = self->run->arena;
    const Cycle *cycle = choice->cycle;
    if (owner != OWNER_PROJECT) {
        choice->why_left = arena_format(arena, "left as it is: %s", others[owner]);
        choice->is_failure = is_named(self, cycle);
        return;
    }
    if (choice->settings.is_only_if_unbounded) {
        self->judge = self->judge ? self->judge : judge_new(arena, self->graph);
        const Verdict *verdict = judge_cycle(self->judge, cycle);
        if (verdict_is_safe(verdict)) {
            choice->why_left = arena_format(arena, "left as it is: %s (%s)",
                                            verdict_name(verdict->kind), verdict->reason);
            return;
        }
    }
    if (count_misfits(self, cycle) == cycle->members->len) {
        choice->why_left = arena_format(arena, "left recursive: %s", only_one_file);
        choice->is_failure = true;
    }
}

static const Diagnostic *choose_cycles(Rewrite *self)
{
    const Diagnostic *error;
    if ((error = check_names(self, "--function", self->functions)) ||
        (error = check_names(self, "--overflow-value",
                             rewrite_settings_named_functions(self->settings))))
        return error;
    FOR_EACH (Cycle, cycle, self->graph->cycles) {
        Owner owner = cycle_owner(self, cycle);
        if (self->functions->len ? !is_named(self, cycle) : owner == OWNER_NOT_ASKED)
            continue;
        Choice *choice = ARENA_NEW(self->run->arena, Choice, 1);
        choice->cycle = cycle;
        if ((error = rewrite_settings_for(self->settings, cycle, &choice->settings)))
            return error;
        decide(self, choice, owner);
        g_ptr_array_add(self->choices, choice);
        g_hash_table_insert(self->choice_of, cycle, choice);
    }
    return NULL;
}

static RewriteResult run_pipeline(Rewrite *self)
{
    Arena *arena = self->run->arena;
    GPtrArray *cycles = arena_list(arena);
    FOR_EACH (const Choice, choice, self->choices)
        if (!choice->why_left)
            g_ptr_array_add(cycles, (Cycle *)choice->cycle);
    if (cycles->len == 0)
        return (RewriteResult){arena_list(arena), arena_list(arena), NULL};
    return pipeline_run(arena, &(RewriteRequest){.jobs = self->reading.jobs,
                                                 .units = self->reading.units,
                                                 .graph = self->graph,
                                                 .cycles = cycles,
                                                 .threads = self->run->threads,
                                                 .context = self,
                                                 .may_edit = may_edit,
                                                 .options_for = options_for});
}

static const Diagnostic *deliver(const Rewrite *self, const RewriteResult *result)
{
    Run *run = self->run;
    FOR_EACH (const FileChange, change, result->changes)
        if (self->destination.kind == DESTINATION_IN_PLACE &&
            path_is_system_header(change->original->path))
            return diagnostic_error(run->arena, NO_PLACE,
                                    "%s is a system header; rewrite a copy of it with -o",
                                    change->original->path);
    CycleSettings general;
    rewrite_settings_for(self->settings, NULL, &general);
    Delivery delivery = {&run->project, self->reading.units, result->changes,
                         general.options.writes_line_directives};
    return destination_deliver(&self->destination, run->arena, &run->errors, &delivery);
}

static Status report(const Rewrite *self, const RewriteResult *result)
{
    const Console *console = &self->run->errors;
    guint next_outcome = 0, left = 0;
    FOR_EACH (const Choice, choice, self->choices) {
        if (choice->why_left) {
            outcome_print_line(console, choice->cycle,
                               choice->is_failure ? SEVERITY_WARNING : SEVERITY_NOTE,
                               choice->why_left);
            left += choice->is_failure;
            continue;
        }
        const CycleOutcome *outcome = result->outcomes->pdata[next_outcome++];
        outcome_print(console, outcome);
        left += outcome_leaves_recursion(outcome);
        if (outcome_leaves_recursion(outcome) && count_misfits(self, choice->cycle) > 0)
            console_say(console, SEVERITY_NOTE, NO_PLACE, "%s", only_one_file);
    }
    if (self->choices->len == 0 && self->functions->len == 0)
        console_say(console, SEVERITY_NOTE, NO_PLACE, "found no recursion");
    if (left > 0 && self->choices->len > 1)
        console_say(console, SEVERITY_NOTE, NO_PLACE, "%u of %u cycles %s still recursive", left,
                    self->choices->len, left == 1 ? "is" : "are");
    return left > 0 ? STATUS_FINDINGS : STATUS_DONE;
}

static Status run_rewrite(Run *run)
{
    Rewrite self = {.run = run,
                    .settings = rewrite_settings_new(run->arena),
                    .functions = arena_list(run->arena),
                    .choices = arena_list(run->arena),
                    .choice_of = arena_map_by_address(run->arena)};
    Status status;
    if (!read_options(&self, &status))
        return status;
    if (!run_load_project(run))
        return STATUS_ERROR;
    const Diagnostic *error = rewrite_settings_read_config(self.settings, &run->project.config);
    if (error)
        return run_fail(run, error);
    if (!reading_parse(&self.reading, run))
        return STATUS_ERROR;
    self.ownership = ownership_of(&run->project, self.reading.jobs);
    self.graph = graph_build_with(run->arena, self.reading.units,
                                  declared_targets(run->arena, &run->project.config));
    if ((error = choose_cycles(&self)))
        return run_fail(run, error);
    RewriteResult result = run_pipeline(&self);
    error = result.error ? diagnostic_error(run->arena, NO_PLACE, "%s", result.error)
                         : deliver(&self, &result);
    if (error)
        return run_fail(run, error);
    /* The report must not claim what a full disk swallowed; main says what went wrong. */
    return fflush(stdout) == 0 && !ferror(stdout) ? report(&self, &result) : STATUS_ERROR;
}

const Command rewrite_command = {
    "rewrite", "PATH...", "Turn recursive functions into loops",
    "Turns the recursive functions in C files and folders into loops over a stack on the heap. "
    "One file goes to standard output; for more, use -i, -o or --diff.\n\n"
    "Compiler flags come from after '--', else from -p, else from a compile_commands.json in or "
    "above the path or in its build folder.\n\n"
    "Exits with 0 when done; with 1 when a cycle was left recursive and the rest was written; and "
    "with 2 on an error, when no file is changed.",
    run_rewrite};
