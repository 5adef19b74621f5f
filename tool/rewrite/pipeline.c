/* Refuses every cycle: there is no rewriter yet. */
#include "tool/rewrite/pipeline.h"

RewriteResult pipeline_run(Arena *arena, const RewriteRequest *request)
{
    RewriteResult result = {arena_list(arena), arena_list(arena), NULL};
    FOR_EACH (const Cycle, cycle, request->cycles) {
        const Function *first = cycle->members->pdata[0];
        Refusal *refusal = ARENA_NEW(arena, Refusal, 1);
        *refusal = (Refusal){first, function_place(first), "there is no rewriter yet"};
        CycleOutcome *outcome = ARENA_NEW(arena, CycleOutcome, 1);
        *outcome =
            (CycleOutcome){cycle, NULL, 0, arena_list(arena), arena_list(arena), arena_list(arena)};
        g_ptr_array_add(outcome->refusals, refusal);
        g_ptr_array_add(outcome->remaining, (Cycle *)cycle);
        g_ptr_array_add(result.outcomes, outcome);
    }
    return result;
}
