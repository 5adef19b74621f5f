#include "tool/commands/reading.h"

#include <string.h>

enum { MAX_FILES_SHOWN = 3, MAX_FILES_NAMED = 12, MAX_INCLUDERS_TRIED = 8 };

typedef struct Attempt {
    Job *job;
    Parsed parsed;
} Attempt;

static bool compiles(const Attempt *self)
{
    return self->parsed.errors->len == 0;
}

/* Attempt, one per job. */
static GPtrArray *attempt(const Run *run, const GPtrArray *jobs)
{
    GPtrArray *attempts = arena_list(run->arena);
    if (jobs->len == 0)
        return attempts;
    g_autofree Parsed *results = parse_all_with_clang(jobs, NULL, run->threads);
    FOR_EACH (Job, job, jobs) {
        Attempt *added = ARENA_NEW(run->arena, Attempt, 1);
        *added = (Attempt){job, results[job_index]};
        arena_adopt(run->arena, added->parsed.unit, (GDestroyNotify)unit_free);
        g_ptr_array_add(attempts, added);
    }
    return attempts;
}

static void keep(Reading *self, const Attempt *kept)
{
    g_ptr_array_add(self->jobs, kept->job);
    g_ptr_array_add(self->units, kept->parsed.unit);
}

static bool unit_includes(const Unit *unit, const char *path)
{
    FOR_EACH (const Source, source, unit->sources)
        if (source_index > 0 && !source->is_system && strcmp(source->path, path) == 0)
            return true;
    return false;
}

/* Each included path to a list of the attempts that include it and compile. */
static GHashTable *index_includers(Arena *arena, const GPtrArray *attempts)
{
    GHashTable *includers = arena_map_by_name(arena);
    FOR_EACH (const Attempt, each, attempts)
        g_hash_table_insert(includers, (char *)each->job->path, arena_list(arena));
    FOR_EACH (Attempt, each, attempts) {
        FOR_EACH (const Source, source, each->parsed.unit->sources) {
            GPtrArray *list = g_hash_table_lookup(includers, source->path);
            if (list && source_index > 0 && !source->is_system && compiles(each))
                g_ptr_array_add(list, each);
        }
    }
    return includers;
}

/* A .c file that another includes may be a fragment, as in gnulib's regex, or be built alone as
 * well, as beside Lua's onelua.c. A fragment can happen to compile alone, with the wrong
 * declarations; it shows itself by including nothing. */
static bool is_part_of(const Attempt *self, const Attempt *whole)
{
    const Unit *unit = self->parsed.unit;
    if (!compiles(self))
        return true;
    if (unit_includes(unit, whole->job->path))
        return false;
    return self->job->is_stray || (!self->job->database && unit->sources->len == 1);
}

/* Keeps what compiles, and returns the Attempt of what does not. A function is represented by the
 * first unit that has it, so a file that is built alone comes before those that include it. */
static GPtrArray *add_jobs(Reading *self, const Run *run, const GPtrArray *jobs)
{
    GPtrArray *attempts = attempt(run, jobs);
    GPtrArray *failures = arena_list(run->arena), *later = arena_list(run->arena);
    GHashTable *includers = index_includers(run->arena, attempts);
    FOR_EACH (Attempt, each, attempts) {
        const GPtrArray *wholes = g_hash_table_lookup(includers, each->job->path);
        bool is_part = false;
        FOR_EACH (const Attempt, whole, wholes)
            is_part = is_part || is_part_of(each, whole);
        if (!is_part && wholes->len > 0)
            keep(self, each);
        else if (!is_part)
            g_ptr_array_add(compiles(each) ? later : failures, each);
    }
    FOR_EACH (const Attempt, each, later)
        keep(self, each);
    return failures;
}

static guint count_functions_in(const Unit *unit, const char *path)
{
    guint count = 0;
    FOR_EACH (const Function, function, unit->functions)
        count += strcmp(function->source->path, path) == 0;
    return count;
}

/* Of the files that include a header, the one that sees most of it: a single-header library shows
 * its functions only to the file that asks for them. */
static void add_includer(Reading *self, const Run *run, const Input *header)
{
    GPtrArray *candidates = project_includers(&run->project, header);
    g_ptr_array_set_size(candidates, (gint)MIN(candidates->len, MAX_INCLUDERS_TRIED));
    GPtrArray *attempts = attempt(run, candidates);
    const Attempt *best = NULL;
    guint most = 0;
    FOR_EACH (const Attempt, each, attempts) {
        guint count = compiles(each) ? count_functions_in(each->parsed.unit, header->path) : 0;
        if (count > most) {
            best = each;
            most = count;
        }
    }
    if (best)
        keep(self, best);
}

static void add_includers(Reading *self, const Run *run)
{
    FOR_EACH (const Input, input, run->project.inputs) {
        Job *job = g_hash_table_lookup(run->project.files, input->path);
        if (job && g_ptr_array_find(run->project.headers, job, NULL) &&
            g_ptr_array_find(project_unreached_headers(&run->project, self->units), job, NULL))
            add_includer(self, run, input);
    }
}

/* Returns false, after printing its errors, if a file that must compile does not. */
static bool report_errors(const Run *run, const GPtrArray *failures, bool forgives_strays)
{
    const Job *first = NULL;
    unsigned count = 0;
    g_autoptr(GString) names = g_string_new(NULL);
    FOR_EACH (const Attempt, failure, failures) {
        if (failure->job->is_stray && forgives_strays)
            continue;
        if (++count <= MAX_FILES_SHOWN)
            run_print_parse_errors(run, failure->job, failure->parsed, SEVERITY_ERROR);
        if (count <= MAX_FILES_NAMED + 1)
            g_string_append_printf(
                names, "%s%s", first ? ", " : "",
                count <= MAX_FILES_NAMED ? path_names_show(run->names, failure->job->path) : "...");
        first = first ? first : failure->job;
    }
    if (!first)
        return true;
    run_print_flags_hint(run, first);
    if (g_hash_table_size(run->project.files) > 1)
        console_say(
            &run->errors, SEVERITY_NOTE, NO_PLACE,
            "no file was changed, because %u %s not compile (--exclude leaves files out): %s",
            count, count == 1 ? "does" : "do", names->str);
    return false;
}

static void warn_of_strays(const Run *run, const GPtrArray *failures)
{
    FOR_EACH (const Attempt, failure, failures) {
        const ParseError *error = failure->parsed.errors->pdata[0];
        bool is_header = g_ptr_array_find(run->project.headers, failure->job, NULL);
        console_say(&run->errors, SEVERITY_WARNING, NO_PLACE,
                    "skipped %s, which %s and does not compile alone: %s",
                    path_names_show(run->names, failure->job->path),
                    is_header ? "no file includes" : "is not in the compile database",
                    error->message);
    }
}

bool reading_parse(Reading *self, Run *run)
{
    *self = (Reading){arena_list(run->arena), arena_list(run->arena)};
    GPtrArray *failures = add_jobs(self, run, run->project.jobs);
    if (!report_errors(run, failures, true))
        return false;
    add_includers(self, run);
    GPtrArray *headers = project_unreached_headers(&run->project, self->units);
    g_ptr_array_extend(failures, add_jobs(self, run, headers), NULL, NULL);
    if (!report_errors(run, failures, self->units->len > 0))
        return false;
    warn_of_strays(run, failures);
    return true;
}
