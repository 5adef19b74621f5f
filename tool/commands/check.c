/* `unrecurse check`: load, build the graph, judge each cycle, and report. */
#include "tool/check/baseline.h"
#include "tool/check/formats.h"
#include "tool/check/replay.h"
#include "tool/check/wording.h"
#include "tool/commands/command.h"
#include "tool/config/targets.h"
#include "tool/config/value.h"
#include "tool/graph/linker.h"

#include <stdlib.h>

static bool read_arguments(Run *run, CheckArguments *given, Status *status)
{
    const GOptionEntry options[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, (void *)&given->format,
         "How to report (default: text)", "text|json|sarif|github|gitlab|dot"},
        {"fast", 0, 0, G_OPTION_ARG_NONE, &given->is_fast,
         "Read with tree-sitter alone, which needs no flags, headers or build", NULL},
        {"all", 0, 0, G_OPTION_ARG_NONE, &given->shows_all,
         "Show the safe, allowed and known cycles too", NULL},
        {"fail-on", 0, 0, G_OPTION_ARG_STRING, (void *)&given->fail_on,
         "What gives status 1: recursion that can overflow the stack (the default), any "
         "recursion, as MISRA C rule 17.2 asks, or none",
         "unbounded|any|none"},
        {"stack-size", 0, 0, G_OPTION_ARG_STRING, (void *)&given->stack_size,
         "The stack that a bounded cycle must fit in, such as 64K (default: 8M)", "BYTES"},
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, (void *)&given->baseline,
         "Accept the findings recorded in FILE", "FILE"},
        {"write-baseline", 0, 0, G_OPTION_ARG_FILENAME, (void *)&given->write_baseline,
         "Record the present findings in FILE, and accept them", "FILE"},
        {"no-cache", 0, 0, G_OPTION_ARG_NONE, &given->skips_cache,
         "Parse every file again, and store nothing", NULL},
        {0}};
    return run_read_options(run, options, status);
}

/* Every name in the config's [targets], NULL-terminated. */
static const char *const *declared_names(Run *run)
{
    GPtrArray *names = arena_list(run->arena);
    const GPtrArray *entries = config_section(&run->project.config, run->arena, "targets");
    FOR_EACH (ConfigEntry, entry, entries) {
        g_ptr_array_add(names, (void *)entry->key);
        g_ptr_array_extend(names, value_split(run->arena, entry->value), NULL, NULL);
    }
    g_ptr_array_add(names, NULL);
    return (const char *const *)names->pdata;
}

static Loaded load(Run *run, const CheckArguments *given)
{
    const Project *project = &run->project;
    LoadOptions options = {.fast = given->is_fast,
                           .use_cache = !given->skips_cache,
                           .threads = run->threads,
                           .kept_functions = declared_names(run)};
    GPtrArray *jobs = arena_list(run->arena);
    g_ptr_array_extend(jobs, project->jobs, NULL, NULL);
    if (options.fast)
        g_ptr_array_extend(jobs, project->headers, NULL, NULL);
    Loaded loaded = load_units(run->arena, jobs, options);
    if (options.fast)
        return loaded;
    Loaded headers =
        load_units(run->arena, project_unreached_headers(project, loaded.units), options);
    g_ptr_array_extend(loaded.units, headers.units, NULL, NULL);
    g_ptr_array_extend(loaded.fallbacks, headers.fallbacks, NULL, NULL);
    g_ptr_array_extend(loaded.failures, headers.failures, NULL, NULL);
    return loaded;
}

/* The config may serve a larger project than the files at hand, so this is no error. Returns
 * whether it warned. */
static bool warn_of_unknown_targets(const Run *run, const Graph *graph)
{
    bool has_warned = false;
    const GPtrArray *entries = config_section(&run->project.config, run->arena, "targets");
    FOR_EACH (ConfigEntry, entry, entries) {
        const GPtrArray *targets = value_split(run->arena, entry->value);
        FOR_EACH (char, target, targets) {
            if (linker_named(graph->linker, target))
                continue;
            console_say(&run->errors, SEVERITY_WARNING, entry->value_place,
                        "none of the files checked defines a function `%s`", target);
            has_warned = true;
        }
    }
    return has_warned;
}

static void print_problems(const Run *run, const Report *report)
{
    FOR_EACH (FileProblem, problem, report->loaded.failures)
        console_say(&run->errors, SEVERITY_ERROR, NO_PLACE, "cannot read %s: %s",
                    path_names_show(run->names, problem->job->path), problem->error->message);
    Format format = report->settings.format;
    if (format == FORMAT_GITLAB || format == FORMAT_DOT) /* the others have a place for it */
        FOR_EACH (FileProblem, problem, report->loaded.fallbacks)
            console_say(&run->errors, SEVERITY_NOTE, NO_PLACE, "%s", say_fallback(report, problem));
    if (report->loaded.fallbacks->len)
        run_print_flags_hint(run, ((FileProblem *)report->loaded.fallbacks->pdata[0])->job);
}

static const Diagnostic *record_baseline(const Run *run, const Report *report, const char *given,
                                         Baseline *baseline)
{
    const char *path = path_resolve(run->arena, NULL, given);
    const Diagnostic *error = baseline_write(report, path);
    return error ? error : baseline_read(baseline, run->arena, path);
}

/* `replay` is NULL if the report is not to be kept. */
static void print_report(Report *report, const Replay *replay, bool fails)
{
    static void (*const printers[])(const Report *) = {print_text,   print_json,   print_sarif,
                                                       print_github, print_gitlab, print_dot};
    char *text = NULL;
    size_t length = 0;
    FILE *memory = replay ? open_memstream(&text, &length) : NULL;
    report->output.stream = memory ? memory : stdout;
    printers[report->settings.format](report);
    if (!memory)
        return;
    if (fclose(memory) == 0)
        replay_keep(replay, report, text, length, fails);
    fwrite(text, 1, length, stdout);
    free(text);
}

static Status run_check(Run *run)
{
    CheckArguments given = {0};
    Status status;
    if (!read_arguments(run, &given, &status))
        return status;
    if (!run_load_project(run))
        return STATUS_ERROR;
    Arena *arena = run->arena;
    const Config *config = &run->project.config;
    Report report = {arena,
                     run->names,
                     &run->request,
                     &run->project,
                     .file_count = g_hash_table_size(run->project.files),
                     .output = console_open(stdout, run->names)};
    report.root = report_find_root(&report);
    Baseline baseline = {0};
    const Diagnostic *error = check_settings_read(&report.settings, arena, config, &given);
    if (!error && report.settings.baseline && !given.write_baseline)
        error = baseline_read(&baseline, arena, report.settings.baseline);
    if (error)
        return run_fail(run, error);

    bool may_replay = !given.is_fast && !given.skips_cache && !given.write_baseline, fails = false;
    Replay replay = may_replay ? replay_open(&report, &baseline) : (Replay){0};
    if (replay_print(&replay, &fails))
        return fails ? STATUS_FINDINGS : STATUS_DONE;

    report.loaded = load(run, &given);
    report.graph = graph_build_with(arena, report.loaded.units, declared_targets(arena, config));
    bool has_warned = warn_of_unknown_targets(run, report.graph);
    const GPtrArray *mistakes = report_judge(&report);
    FOR_EACH (Diagnostic, mistake, mistakes)
        console_print(&run->errors, mistake);
    bool is_complete = mistakes->len == 0 && report.loaded.failures->len == 0;
    if (is_complete && given.write_baseline &&
        (error = record_baseline(run, &report, given.write_baseline, &baseline)))
        return run_fail(run, error);
    if (baseline.rules)
        baseline_apply(&baseline, &report);

    print_problems(run, &report);
    fails = report.settings.fail_on != FAIL_ON_NONE && report_count(&report, STANDING_FINDING);
    bool is_quiet = is_complete && !has_warned && report.loaded.fallbacks->len == 0;
    print_report(&report, may_replay && is_quiet ? &replay : NULL, fails);
    if (!is_complete)
        return STATUS_ERROR;
    return fails ? STATUS_FINDINGS : STATUS_DONE;
}

const Command check_command = {
    "check", "PATH...", "Report recursion that can overflow the stack",
    "Finds the cycles of calls in a whole program, across files and through function pointers, and "
    "judges each as bounded, logarithmic, unbounded or infinite. The last two are findings, and so "
    "is a bound that the stack cannot hold.\n\n"
    "To accept a recursion, put a comment that reads 'unrecurse: allow: REASON' above one of its "
    "functions, or on the call.\n\n"
    "Exits with 0 when there are no findings, 1 when there are, and 2 after an error.",
    run_check};
