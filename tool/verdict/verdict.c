/* Cuts transitions out of a cycle, rule by rule, until none is left or no rule applies. Parameters
 * come first; then each counter in memory gets an analysis of its own for the calls that remain. */
#include "tool/verdict/verdict.h"

#include "tool/verdict/component.h"
#include "tool/verdict/unsafe.h"

#include <string.h>

enum {
    CALL_BYTES = 16, /* a return address and a frame pointer */
    STACK_ALIGNMENT = 16,
    UNKNOWN_VARIABLE_BYTES = 8,
    MOST_CALLS_DESCRIBED = 64,
    LARGE_GROUP = 64, /* members */
    MOST_PARTS_HEARD = 16,
};

struct Judge {
    Arena *arena;
    const Graph *graph;
    const Omissions *omissions;
    Program *program; /* made on first use */
};

typedef struct Hearing {
    Arena *arena; /* lasts as long as the hearing */
    const Cycle *cycle;
    GHashTable *remaining; /* the set of the cycle's Call that may repeat without bound */
    GArray *cuts;          /* Cut */
    GPtrArray *lapses;     /* Lapse */
} Hearing;

Judge *judge_new_with(Arena *arena, const Graph *graph, const Omissions *omissions)
{
    Judge *self = ARENA_NEW(arena, Judge, 1);
    *self = (Judge){arena, graph, omissions, NULL};
    return self;
}

Judge *judge_new(Arena *arena, const Graph *graph)
{
    return judge_new_with(arena, graph, NULL);
}

const char *verdict_name(VerdictKind kind)
{
    static const char *const names[] = {"bounded", "logarithmic", "unbounded", "infinite"};
    return names[kind];
}

static Cut cut_component(Hearing *self, const Component *component)
{
    Cut cut = cut_by_counter(component, self->lapses);
    if (!cut.left)
        cut = cut_by_factor(component);
    return cut.left ? cut : cut_by_contradiction(component);
}

/* Returns whether fewer calls remain. */
static bool hear(Hearing *self, Analysis *analysis)
{
    GPtrArray *transitions = arena_list(self->arena);
    FOR_EACH (Function, member, self->cycle->members)
        FOR_EACH (Transition, transition, analysis_trace(analysis, member)->transitions)
            if (g_hash_table_contains(self->remaining, transition->original))
                g_ptr_array_add(transitions, transition);
    guint before = g_hash_table_size(self->remaining);
    g_hash_table_remove_all(self->remaining);
    GPtrArray *components = components_of(analysis, self->cycle->members, transitions);
    FOR_EACH (Component, component, components) {
        Cut cut = cut_component(self, component);
        if (cut.left) {
            g_array_append_val(self->cuts, cut);
            g_ptr_array_extend(components, components_of(analysis, component->members, cut.left),
                               NULL, NULL);
            continue;
        }
        FOR_EACH (Transition, transition, component->transitions)
            g_hash_table_add(self->remaining, (void *)transition->original);
    }
    return g_hash_table_size(self->remaining) < before;
}

static void hear_all(Hearing *self, Program *program, const Omissions *doubts)
{
    Reach *reach = ARENA_NEW(self->arena, Reach, 1);
    *reach = reach_of(program, self->arena, self->cycle, doubts);
    const GPtrArray *counters = counters_find(self->arena, reach, self->cycle);
    guint count = counters->len + 1;
    Analysis **analyses = ARENA_NEW(self->arena, Analysis *, count);
    /* A cut by one counter can free the way for another, so they take turns until none gains. */
    for (guint i = 0, started = 0, idle = 0; idle < count && g_hash_table_size(self->remaining);
         i = (i + 1) % count) {
        if (i == started)
            analyses[started++] =
                analysis_run(self->arena, reach, self->cycle, i ? counters->pdata[i - 1] : NULL);
        guint cuts = self->cuts->len;
        bool has_gained = analyses[i] && hear(self, analyses[i]);
        if (!has_gained)
            g_array_set_size(self->cuts, cuts);
        idle = has_gained ? 1 : idle + 1;
    }
}

/* As without optimization: every variable has a place of its own. */
static size_t frame_bytes(const Function *function)
{
    size_t bytes = CALL_BYTES;
    FOR_EACH (Symbol, variable, function->variables) {
        const Type *type = variable->type;
        bytes += type->size ? type->size : UNKNOWN_VARIABLE_BYTES * MAX(type->count, 1);
    }
    return (bytes + STACK_ALIGNMENT - 1) / STACK_ALIGNMENT * STACK_ALIGNMENT;
}

static size_t path_bytes(const GPtrArray *path)
{
    size_t bytes = 0;
    FOR_EACH (Call, call, path)
        bytes += frame_bytes(call->caller);
    return bytes;
}

static const char *keep(Arena *arena, const char *text)
{
    return text ? arena_text(arena, text, strlen(text)) : NULL;
}

static guint steps_on(const GPtrArray *path, const Cut *cut)
{
    guint count = 0;
    FOR_EACH (Call, call, path) {
        bool is_step = false;
        FOR_EACH (Transition, step, cut->steps)
            is_step |= step->original == call;
        count += is_step;
    }
    return count;
}

/* The way round that takes most stack per level, of those that begin with the first few calls. */
static void choose_heaviest_path(Verdict *verdict, Arena *arena, const Hearing *hearing,
                                 const Cut *cut)
{
    const GPtrArray *calls = hearing->cycle->calls;
    const Call *best = NULL;
    for (guint i = 0; i < MIN(calls->len, MOST_CALLS_DESCRIBED); i++) {
        const GPtrArray *path = path_through(hearing->arena, calls, calls->pdata[i]);
        guint levels = cut && cut->steps ? steps_on(path, cut) : 1;
        size_t bytes = path_bytes(path) / MAX(levels, 1);
        if (bytes > verdict->level_bytes) {
            verdict->level_bytes = bytes;
            best = calls->pdata[i];
        }
    }
    verdict->path = path_through(arena, calls, best);
}

static uint64_t total_limit(const GArray *cuts)
{
    double total = 0;
    for (guint i = 0; i < cuts->len; i++) {
        const Cut *cut = &g_array_index(cuts, Cut, i);
        if (!cut->is_counted && cuts->len > 1)
            continue;
        if (cut->limit == 0)
            return 0;
        total = cut->is_restarted ? total + (total + 1) * cut->limit : total + cut->limit;
    }
    return (uint64_t)MIN(total, (double)G_MAXINT64 / 2);
}

static void pass_safe(Verdict *verdict, Arena *arena, const Hearing *hearing)
{
    const Cut *main_cut = NULL;
    for (guint i = 0; i < hearing->cuts->len; i++) {
        const Cut *cut = &g_array_index(hearing->cuts, Cut, i);
        if (!main_cut || cut->kind > main_cut->kind ||
            (cut->kind == main_cut->kind && cut->is_counted > main_cut->is_counted))
            main_cut = cut;
    }
    choose_heaviest_path(verdict, arena, hearing, main_cut);
    if (!main_cut) {
        verdict->reason = "one of its calls is never reached";
        return;
    }
    verdict->kind = main_cut->kind;
    verdict->reason = keep(arena, main_cut->reason);
    verdict->guard = main_cut->guard;
    verdict->guard_note = keep(arena, main_cut->guard_note);
    if (verdict->kind == VERDICT_BOUNDED)
        verdict->limit = total_limit(hearing->cuts);
}

/* Tells of the first guard whose escaping cycle no other rule has cut. */
static bool blame_guard(Verdict *verdict, Arena *arena, const Hearing *hearing)
{
    FOR_EACH (Lapse, lapse, hearing->lapses) {
        bool remains = true;
        FOR_EACH (Transition, transition, lapse->path)
            remains &= g_hash_table_contains(hearing->remaining, transition->original);
        if (!remains)
            continue;
        verdict->guard = lapse->guard;
        verdict->guard_note = keep(arena, lapse->note);
        verdict->path = arena_list(arena);
        FOR_EACH (Transition, transition, lapse->path)
            g_ptr_array_add(verdict->path, (void *)transition->original);
        return true;
    }
    return false;
}

/* The one of `calls` that says best what the depth follows; `clarity` is how well. */
static const Call *clearest_call(Arena *arena, const GPtrArray *calls, const char **follows,
                                 unsigned *clarity)
{
    const Call *best = calls->pdata[0];
    *follows = NULL;
    *clarity = 0;
    FOR_EACH (Call, call, calls) {
        Clarity kind;
        const char *text = unsafe_follows(arena, call, &kind);
        unsigned own = 2 * kind + (call->caller == call->callee);
        if (own > *clarity) {
            *clarity = own;
            *follows = text;
            best = call;
        }
    }
    return best;
}

static Hearing hold_hearing(const Judge *judge, Arena *scratch, const Cycle *cycle,
                            const Omissions *doubts)
{
    Hearing hearing = {scratch, cycle, arena_map_by_address(scratch),
                       arena_array(scratch, sizeof(Cut)), arena_list(scratch)};
    FOR_EACH (Call, call, cycle->calls)
        g_hash_table_add(hearing.remaining, call);
    hear_all(&hearing, judge->program, doubts);
    return hearing;
}

static GPtrArray *remaining_calls(const Hearing *hearing)
{
    GPtrArray *calls = arena_list(hearing->arena);
    FOR_EACH (Call, call, hearing->cycle->calls)
        if (g_hash_table_contains(hearing->remaining, call))
            g_ptr_array_add(calls, call);
    return calls;
}

/* Returns how well the verdict explains itself. */
static unsigned pass_unbounded(Verdict *verdict, Arena *arena, const Hearing *hearing)
{
    const GPtrArray *calls = remaining_calls(hearing);
    const char *follows;
    unsigned clarity;
    if (!blame_guard(verdict, arena, hearing))
        verdict->path =
            path_through(arena, calls, clearest_call(hearing->arena, calls, &follows, &clarity));
    clearest_call(hearing->arena, verdict->path, &follows, &clarity);
    verdict->kind = VERDICT_UNBOUNDED;
    verdict->reason = follows ? arena_format(arena, "depth follows %s", follows)
                              : "depth follows the data, and nothing limits it";
    return clarity;
}

/* Cycle: those of direct calls within one file that may return. The last is costly to tell, so it
 * is asked only of the calls that are on a cycle otherwise. */
static GPtrArray *plain_parts(const Judge *judge, Arena *scratch, const Cycle *cycle)
{
    GPtrArray *local = arena_list(scratch), *plain = arena_list(scratch);
    FOR_EACH (Call, call, cycle->calls)
        if (!call->is_indirect && !call->is_opaque && call->caller->source == call->callee->source)
            g_ptr_array_add(local, call);
    const GPtrArray *parts = cycles_find(scratch, cycle->members, local);
    FOR_EACH (Cycle, part, parts)
        FOR_EACH (Call, call, part->calls)
            if (!program_never_returns(judge->program, call->caller, call->node))
                g_ptr_array_add(plain, call);
    return cycles_find(scratch, cycle->members, plain);
}

static int compare_sizes(const void *left, const void *right)
{
    const Cycle *a = *(const Cycle *const *)left, *b = *(const Cycle *const *)right;
    return (a->calls->len > b->calls->len) - (a->calls->len < b->calls->len);
}

/* Pointers and error paths can join most of a program into one group, whose guards each cover only
 * a part. The parts that plain calls within one file make are heard first: one with no guard at
 * all settles the verdict at little cost, and is a truer example than the whole would give. */
static bool pass_by_part(Verdict *verdict, const Judge *judge, Arena *scratch, const Cycle *cycle)
{
    GPtrArray *parts = plain_parts(judge, scratch, cycle);
    g_ptr_array_sort(parts, compare_sizes);
    unsigned best = 0;
    for (guint i = 0; i < MIN(parts->len, MOST_PARTS_HEARD) && best <= 2 * CLARITY_LINK; i++) {
        const Cycle *part = parts->pdata[i];
        if (part->members->len > (best ? 1 : LARGE_GROUP))
            continue;
        Hearing hearing = hold_hearing(judge, scratch, part, NULL);
        if (g_hash_table_size(hearing.remaining) == 0)
            continue;
        Verdict found = {0};
        unsigned clarity = 1 + pass_unbounded(&found, judge->arena, &hearing);
        if (clarity > best && !found.guard.source) {
            best = clarity;
            *verdict = found;
        }
    }
    return best > 0;
}

static void prefer_infinite(Verdict *verdict, const Judge *judge, Arena *scratch,
                            const Cycle *cycle)
{
    GPtrArray *endless = unsafe_endless_calls(judge->program, scratch, cycle);
    if (endless->len)
        *verdict = (Verdict){.kind = VERDICT_INFINITE,
                             .reason = "every path calls again",
                             .path = path_through(judge->arena, endless, endless->pdata[0])};
}

/* The cycle is safe by the code in sight. The proof must also hold whatever the rest does. */
static void pass_in_doubt(Verdict *verdict, const Judge *judge, const Hearing *trusting)
{
    bool is_whole = true;
    FOR_EACH (Function, member, trusting->cycle->members)
        is_whole = is_whole && !omissions_has(judge->omissions, member, OMITS_CYCLES);
    if (is_whole) {
        Hearing hearing = hold_hearing(judge, trusting->arena, trusting->cycle, judge->omissions);
        if (g_hash_table_size(hearing.remaining) == 0) {
            pass_safe(verdict, judge->arena, &hearing);
            return;
        }
    }
    choose_heaviest_path(verdict, judge->arena, trusting, NULL);
    verdict->kind = VERDICT_UNBOUNDED;
    verdict->reason = is_whole ? "its limit depends on code that --fast did not parse"
                               : "code that --fast did not parse may lead round its limit";
}

const Verdict *judge_cycle(Judge *self, const Cycle *cycle)
{
    if (!self->program)
        self->program = program_new(self->arena, self->graph, self->omissions == NULL);
    g_autoptr(Arena) scratch = arena_new();
    Verdict *verdict = ARENA_NEW(self->arena, Verdict, 1);
    if (cycle->members->len <= LARGE_GROUP || !pass_by_part(verdict, self, scratch, cycle)) {
        Hearing hearing = hold_hearing(self, scratch, cycle, NULL);
        if (g_hash_table_size(hearing.remaining) == 0) {
            if (self->omissions)
                pass_in_doubt(verdict, self, &hearing);
            else
                pass_safe(verdict, self->arena, &hearing);
            return verdict;
        }
        pass_unbounded(verdict, self->arena, &hearing);
    }
    prefer_infinite(verdict, self, scratch, cycle);
    verdict->level_bytes = path_bytes(verdict->path);
    return verdict;
}
