#include "tool/check/report.h"

#include "tool/check/allowance.h"

#include <string.h>

const RuleText *rule_text(Rule self)
{
    static const RuleText texts[RULE_COUNT] = {
        {"unbounded-recursion", "Recursion with no limit on its depth",
         "The depth of this recursion follows its input, so a long list or a deeply nested "
         "document overflows the stack. Check a depth counter on every way round the cycle, or "
         "turn it into a loop with `unrecurse rewrite`. If the input is known to be shallow, say "
         "why in an `unrecurse: allow: REASON` comment above the function."},
        {"infinite-recursion", "Recursion that never ends",
         "Every path through these functions calls one of them again, so they never return. Add "
         "the missing base case, or call the function that was meant."},
        {"recursion-too-deep", "A depth limit that the stack cannot hold",
         "A guard limits this recursion, but the limit times the size of its frames exceeds the "
         "stack. Lower the limit, move large locals to the heap, or use `unrecurse rewrite`."},
        {"recursion", "Recursion of limited depth",
         "This recursion is bounded or logarithmic. It is a finding only under `--fail-on any`, "
         "for coding standards such as MISRA C (rule 17.2) that allow no recursion."},
    };
    return &texts[self];
}

const char *standing_name(Standing self)
{
    static const char *const names[STANDING_COUNT] = {"finding", "safe", "allowed", "baseline"};
    return names[self];
}

static Rule rule_of(const Report *self, const Verdict *verdict)
{
    if (!verdict_is_safe(verdict))
        return verdict->kind == VERDICT_INFINITE ? RULE_INFINITE : RULE_UNBOUNDED;
    return verdict->limit > self->settings.stack_bytes / verdict->level_bytes ? RULE_TOO_DEEP
                                                                              : RULE_ANY;
}

static bool is_finding(const Report *self, const Verdict *verdict)
{
    return rule_of(self, verdict) != RULE_ANY || self->settings.fail_on == FAIL_ON_ANY;
}

static void apply_allowances(const Report *self, Item *item, Judge *judge,
                             const Allowances *allowances)
{
    item->standing = STANDING_ALLOWED;
    FOR_EACH (Function, member, item->cycle->members)
        if ((item->allowance = allowance_of_function(allowances, member)))
            return;
    GPtrArray *others = arena_list(self->arena);
    FOR_EACH (Call, call, item->cycle->calls) {
        const char *reason = allowance_of_call(allowances, call);
        if (reason)
            item->allowance = reason;
        else
            g_ptr_array_add(others, call);
    }
    const GPtrArray *parts = cycles_find(self->arena, item->cycle->members, others);
    FOR_EACH (Cycle, part, parts) {
        const Verdict *verdict = item->allowance ? judge_cycle(judge, part) : item->verdict;
        if (is_finding(self, verdict) &&
            (item->standing != STANDING_FINDING || verdict->kind > item->verdict->kind)) {
            item->standing = STANDING_FINDING;
            item->verdict = verdict;
        }
    }
    if (item->standing == STANDING_FINDING)
        item->allowance = NULL;
}

static bool is_excluded(const Report *self, const Cycle *cycle)
{
    FOR_EACH (Function, member, cycle->members)
        if (!project_excludes(self->project, member->source->path))
            return false;
    return true;
}

const char *report_find_root(const Report *self)
{
    const Input *first = self->project->inputs->pdata[0];
    for (const char *folder = first->folder; strcmp(folder, "/") != 0;
         folder = path_folder(self->arena, folder))
        if (g_file_test(path_join(self->arena, folder, ".git"), G_FILE_TEST_EXISTS))
            return folder;
    return path_resolve(self->arena, NULL, ".");
}

GPtrArray *report_judge(Report *self)
{
    self->items = arena_list(self->arena);
    Allowances allowances = allowances_read(self->arena, self->loaded.units);
    Judge *judge = judge_new_with(self->arena, self->graph, self->loaded.omissions);
    FOR_EACH (Cycle, cycle, self->graph->cycles) {
        if (is_excluded(self, cycle))
            continue;
        Item *item = ARENA_NEW(self->arena, Item, 1);
        *item =
            (Item){cycle, judge_cycle(judge, cycle), shape_of(cycle), .standing = STANDING_SAFE};
        if (is_finding(self, item->verdict))
            apply_allowances(self, item, judge, &allowances);
        item->rule = rule_of(self, item->verdict);
        g_ptr_array_add(self->items, item);
    }
    return allowances.errors;
}

size_t report_count(const Report *self, Standing standing)
{
    size_t count = 0;
    FOR_EACH (Item, item, self->items)
        count += item->standing == standing;
    return count;
}
