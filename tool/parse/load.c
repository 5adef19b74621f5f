#include "tool/parse/load.h"

static void add_problem(Arena *arena, GPtrArray *problems, const Job *job, Parsed parsed)
{
    FileProblem *problem = ARENA_NEW(arena, FileProblem, 1);
    *problem = (FileProblem){job, parsed.errors->pdata[0]};
    g_ptr_array_add(problems, problem);
}

Loaded load_units(Arena *arena, const GPtrArray *jobs, LoadOptions options)
{
    Loaded loaded = {arena_list(arena), arena_list(arena), arena_list(arena), 0};
    g_autofree Parsed *results = options.fast ? g_new0(Parsed, jobs->len)
                                              : parse_all_with_clang(jobs, NULL, options.threads);
    for (guint i = 0; i < jobs->len; i++) {
        if (!options.fast && results[i].errors->len) {
            arena_adopt(arena, results[i].unit, (GDestroyNotify)unit_free);
            add_problem(arena, loaded.fallbacks, jobs->pdata[i], results[i]);
        }
        if (options.fast || results[i].errors->len)
            results[i] = parse_with_tree_sitter(jobs->pdata[i]);
        arena_adopt(arena, results[i].unit, (GDestroyNotify)unit_free);
        if (results[i].errors->len)
            add_problem(arena, loaded.failures, jobs->pdata[i], results[i]);
        else
            g_ptr_array_add(loaded.units, results[i].unit);
    }
    return loaded;
}
