#include "tool/parse/load.h"

#include "tool/parse/cache.h"
#include "tool/parse/errors.h"
#include "tool/parse/input.h"
#include "tool/parse/parallel.h"
#include "tool/parse/treesitter/file.h"
#include "tool/parse/treesitter/survey.h"
#include "tool/parse/workers.h"

#include <glib/gstdio.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Verdicts draw on callers, helpers and globals far from a cycle, and in a small project those are
 * most of the code. It is parsed whole, and only a larger one is surveyed first. */
enum { SURVEYED_BYTES = 8 * 1024 * 1024 };

typedef struct Loader {
    const GPtrArray *jobs;
    Parsed *results;
    Cache *cache;
    Shelf *shelf;
    GHashTable *wanted;
} Loader;

static void find_in_cache(void *data, guint index)
{
    Loader *self = data;
    self->results[index] = cache_find(self->cache, self->jobs->pdata[index]);
}

static void keep_in_cache(void *cache, const Job *job, const Unit *unit, const GByteArray *image)
{
    cache_store(cache, job, unit, image);
}

static void compile(Loader *self, Arena *scratch, LoadOptions options)
{
    self->cache = options.use_cache ? cache_open_default(scratch) : NULL;
    if (self->cache)
        parallel_for("Recalling", self->jobs->len, options.threads, find_in_cache, self);
    GPtrArray *missing = arena_list(scratch);
    for (guint i = 0; i < self->jobs->len; i++)
        if (!self->results[i].unit)
            g_ptr_array_add(missing, self->jobs->pdata[i]);
    if (missing->len == 0)
        return;
    g_autofree Parsed *fresh =
        workers_parse(&(Batch){missing, NULL, options.threads, INPUT_MAX_SECONDS, true,
                               self->cache ? keep_in_cache : NULL, self->cache});
    for (guint i = 0, next = 0; i < self->jobs->len; i++)
        if (!self->results[i].unit)
            self->results[i] = fresh[next++];
    if (self->cache)
        cache_prune(self->cache);
}

static Parsed parsed_without_code(const Job *job)
{
    Parsed parsed = parsed_new(job);
    g_ptr_array_add(parsed.unit->sources, source_new(parsed.unit->arena, job->path, "", 0));
    return parsed;
}

static void read_the_rest(void *data, guint index)
{
    Loader *self = data;
    const Job *job = self->jobs->pdata[index];
    GHashTable *wanted = self->wanted ? g_hash_table_lookup(self->wanted, job->path) : NULL;
    if (wanted && g_hash_table_size(wanted) == 0)
        self->results[index] = parsed_without_code(job);
    else if (!self->results[index].unit)
        self->results[index] = parse_items(self->shelf, job, wanted);
}

static size_t total_size(const GPtrArray *jobs)
{
    size_t total = 0;
    GStatBuf status;
    FOR_EACH (const Job, job, jobs)
        total += g_stat(job->path, &status) == 0 ? (size_t)status.st_size : 0;
    return total;
}

static void add_problem(Arena *arena, GPtrArray *problems, const Job *job, Parsed parsed)
{
    FileProblem *problem = ARENA_NEW(arena, FileProblem, 1);
    *problem = (FileProblem){job, parsed.errors->pdata[0]};
    g_ptr_array_add(problems, problem);
}

/* What one thread has freed is of no use to another until the system has it back. */
static void release_freed_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

Loaded load_units(Arena *arena, const GPtrArray *jobs, LoadOptions options)
{
    Arena *scratch = arena_new();
    Loaded loaded = {arena_list(arena), arena_list(arena), arena_list(arena), 0, false, NULL};
    Loader self = {jobs, ARENA_NEW(scratch, Parsed, jobs->len), NULL, shelf_new(scratch), NULL};
    if (!options.fast)
        compile(&self, scratch, options);
    if (options.fast && total_size(jobs) > SURVEYED_BYTES) {
        loaded.omissions = omissions_new(arena);
        self.wanted = survey_project(scratch, self.shelf, jobs, options, &loaded);
        release_freed_memory();
    }

    Parsed *refused = ARENA_NEW(scratch, Parsed, jobs->len);
    for (guint i = 0; i < jobs->len; i++) {
        if (self.results[i].unit && self.results[i].errors->len) {
            refused[i] = self.results[i];
            arena_adopt(arena, g_steal_pointer(&self.results[i].unit), (GDestroyNotify)unit_free);
        }
    }
    parallel_for("Reading", jobs->len, options.threads, read_the_rest, &self);
    for (guint i = 0; i < jobs->len; i++) {
        arena_adopt(arena, self.results[i].unit, (GDestroyNotify)unit_free);
        if (self.results[i].errors->len) {
            add_problem(arena, loaded.failures, jobs->pdata[i], self.results[i]);
            continue;
        }
        g_ptr_array_add(loaded.units, self.results[i].unit);
        if (refused[i].unit)
            add_problem(arena, loaded.fallbacks, jobs->pdata[i], refused[i]);
    }
    arena_free(scratch);
    if (loaded.omissions)
        release_freed_memory();
    return loaded;
}
