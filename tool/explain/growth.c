#include "tool/explain/growth.h"

#include <string.h>

extern const char explain_growth_h[], runtime_source[];

enum { GROWTH_SECONDS = 60, GROWTH_STACK_BYTES = 1 << 20 };

const Diagnostic *growth_measure(Arena *arena, const Job *job, json_t **measurements)
{
    g_auto(Bench) bench = {0};
    const Diagnostic *error = bench_open(&bench, arena, job);
    if (error)
        return error;
    GPtrArray *words = arena_list(arena);
    words_add(words, "-w", "-include", bench_path(&bench, "unrecurse.h"),
              bench_path(&bench, "growth.c"), "-pthread", "-o", bench_path(&bench, BENCH_PROGRAM),
              NULL);
    RunRequest request = {arena_list(arena), .stack_bytes = GROWTH_STACK_BYTES,
                          .seconds = GROWTH_SECONDS};
    Recording run;
    if ((error = bench_write(&bench, "growth.c", explain_growth_h, strlen(explain_growth_h))) ||
        (error = bench_write(&bench, "unrecurse.h", runtime_source, strlen(runtime_source))) ||
        (error = bench_compile(&bench, words, "the program that measures stacks")) ||
        (error = bench_run(&bench, &request, &run)))
        return error;
    *measurements = json_loads(run.output->str, 0, NULL);
    return *measurements
               ? NULL
               : diagnostic_error(arena, NO_PLACE, "the program that measures stacks failed: %s",
                                  run.errors->str);
}
