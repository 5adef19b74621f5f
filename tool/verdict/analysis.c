/* Finds the effect of every function that can change the counter, as a least fixed point: each
 * starts out as never returning, and callers are run again whenever a callee's effect grows. */
#include "tool/verdict/analysis.h"

#include "tool/verdict/interpreter.h"
#include "tool/verdict/names.h"
#include "tool/verdict/syntax.h"

enum {
    HELPER_LEVELS = 2,
    MOST_COUNTERS = 8,
    LARGE_CYCLE = 24, /* members; beyond it, only counters named like a depth are followed */
    MOST_COUNTERS_OF_LARGE_CYCLE = 3,

    REVISIONS_BEFORE_WIDENING = 2,
};

typedef enum Rank { RANK_FLAG, RANK_STEPPED, RANK_NAMED } Rank;

static const char *counter_name(const Node *sample)
{
    while (!sample->name && sample->count)
        sample = sample->children[0];
    return sample->name ? sample->name : "";
}

/* The members and the helpers close to them. */
static GPtrArray *profiles_near(Arena *arena, const Reach *reach, const Cycle *cycle)
{
    GPtrArray *near = arena_list(arena);
    GHashTable *seen = arena_map_by_address(arena);
    FOR_EACH (Function, member, cycle->members) {
        g_hash_table_add(seen, member);
        g_ptr_array_add(near, program_profile(reach->program, member));
    }
    for (guint level = 0, next = 0; level < HELPER_LEVELS; level++) {
        for (guint end = near->len; next < end; next++) {
            const Profile *caller = near->pdata[next];
            FOR_EACH_CALL(call, program_calls_from(reach->program, caller->function))
            if (g_hash_table_contains(reach->functions, call->callee) &&
                g_hash_table_add(seen, (void *)call->callee))
                g_ptr_array_add(near, program_profile(reach->program, call->callee));
        }
    }
    return near;
}

static bool is_read(const GPtrArray *profiles, Entity entity)
{
    FOR_EACH (Profile, profile, profiles)
        if (profile_uses(profile, entity, USE_READ))
            return true;
    return false;
}

static GPtrArray *records_around(Arena *arena, Program *program, const Node *target)
{
    GPtrArray *records = arena_list(arena);
    for (; target->kind == NODE_MEMBER && target->symbol && target->symbol->record;
         target = node_unwrap(target->children[0])) {
        g_ptr_array_add(records, (void *)program_type_entity(program, target->symbol->record));
        if (target->op == OP_DEREFERENCE)
            break;
    }
    return records;
}

static int compare_ranks(const void *left, const void *right)
{
    return (int)(*(const Counter *const *)right)->rank - (int)(*(const Counter *const *)left)->rank;
}

/* What many functions write is no guard, unless it is named as one. */
static bool may_be_followed(const Reach *reach, const Node *target, Entity entity, Rank rank)
{
    return !reach_changes(reach, entity, USE_ADDRESS) &&
           (rank == RANK_NAMED || reach_changes(reach, entity, USE_WRITE) < MANY_USERS) &&
           !(target->symbol && target->symbol->is_union_member);
}

GPtrArray *counters_find(Arena *arena, const Reach *reach, const Cycle *cycle)
{
    bool is_large = cycle->members->len > LARGE_CYCLE;
    const GPtrArray *near = profiles_near(arena, reach, cycle);
    GHashTable *seen = arena_map_by_address(arena);
    GPtrArray *counters = arena_list(arena);
    FOR_EACH (Profile, profile, near) {
        FOR_EACH (Node, target, profile->targets) {
            Entity entity = program_entity(reach->program, profile->function->unit, target);
            Rank rank = name_is_depth(counter_name(target))       ? RANK_NAMED
                        : profile_uses(profile, entity, USE_STEP) ? RANK_STEPPED
                                                                  : RANK_FLAG;
            if ((is_large && rank != RANK_NAMED) || !g_hash_table_add(seen, (void *)entity) ||
                !is_read(near, entity) || !may_be_followed(reach, target, entity, rank))
                continue;
            Counter *counter = ARENA_NEW(arena, Counter, 1);
            *counter = (Counter){entity, profile->function, target,
                                 records_around(arena, reach->program, target), rank};
            g_ptr_array_add(counters, counter);
        }
    }
    g_ptr_array_sort(counters, compare_ranks);
    guint most = is_large ? MOST_COUNTERS_OF_LARGE_CYCLE : MOST_COUNTERS;
    g_ptr_array_set_size(counters, (int)MIN(counters->len, most));
    return counters;
}

static Trace *add_trace(Analysis *self, const Function *function)
{
    Trace *trace = ARENA_NEW(self->arena, Trace, 1);
    trace->transitions = arena_list(self->arena);
    trace->tests = arena_array(self->arena, sizeof(Test));
    trace->order = g_hash_table_size(self->traces);
    g_hash_table_insert(self->traces, (void *)function, trace);
    return trace;
}

static bool writes_counter(const Analysis *self, const Function *function)
{
    const Profile *profile = program_profile(self->program, function);
    FOR_EACH (void, record, self->counter->records)
        if (profile_uses(profile, record, USE_WRITE))
            return true;
    return profile_uses(profile, self->counter->entity, USE_WRITE);
}

/* The functions that can change the counter, those that do so themselves first. */
static GPtrArray *add_writers(Analysis *self)
{
    GPtrArray *writers = arena_list(self->arena);
    FOR_EACH (Function, function, self->reach->list) {
        if (writes_counter(self, function)) {
            add_trace(self, function)->dependents = arena_map_by_address(self->arena);
            g_ptr_array_add(writers, function);
        }
    }
    FOR_EACH (Function, writer, writers) {
        FOR_EACH_CALL(call, program_calls_to(self->program, writer))
        {
            if (g_hash_table_contains(self->reach->functions, call->caller) &&
                !g_hash_table_contains(self->traces, call->caller)) {
                add_trace(self, call->caller)->dependents = arena_map_by_address(self->arena);
                g_ptr_array_add(writers, (void *)call->caller);
            }
        }
    }
    return writers;
}

/* Returns whether `self` grew. */
static bool revise_effect(Effect *self, const Effect *found)
{
    bool has_grown = self->home != found->home;
    bool widens = self->revisions >= REVISIONS_BEFORE_WIDENING;
    self->home = found->home;
    for (Sign sign = 0; sign < SIGN_COUNT; sign++) {
        Interval *known = &self->change[sign], change = found->change[sign];
        if (!found->can_return[sign] || (self->can_return[sign] && interval_covers(*known, change)))
            continue;
        if (self->can_return[sign]) {
            change = interval_hull(*known, change);
            change.low = widens && change.low < known->low ? -INFINITY : change.low;
            change.high = widens && change.high > known->high ? INFINITY : change.high;
            self->revisions++;
        }
        *known = change;
        has_grown = self->can_return[sign] = true;
    }
    return has_grown;
}

/* The effect of a function that has nothing to do with the counter itself: any number of the
 * effects of its callees. Most functions of a large program are such, and this spares running them.
 */
static Effect sum_up_callees(const Analysis *self, const Function *function)
{
    Interval total = {0, 0};
    FOR_EACH_CALL(call, program_calls_from(self->program, function))
    {
        const Trace *callee = g_hash_table_lookup(self->traces, call->callee);
        if (!callee)
            continue;
        g_hash_table_add(callee->dependents, (void *)function);
        for (Sign sign = 0; sign < SIGN_COUNT; sign++)
            if (callee->effect.can_return[sign])
                total = interval_hull(total, interval_repeated(callee->effect.change[sign]));
    }
    return (Effect){.can_return = {true, true, true}, .change = {total, total, total}};
}

static bool is_involved(const Analysis *self, const Function *function)
{
    FOR_EACH_CALL(call, program_calls_from(self->program, function))
    if (g_hash_table_contains(self->traces, call->callee) && writes_counter(self, call->callee))
        return true;
    return g_hash_table_contains(self->members, function) || writes_counter(self, function);
}

static int compare_orders(const void *left, const void *right, void *traces)
{
    const Trace *a = g_hash_table_lookup(traces, left), *b = g_hash_table_lookup(traces, right);
    return (a->order > b->order) - (a->order < b->order);
}

static void settle_effects(Analysis *self)
{
    GPtrArray *pending = add_writers(self);
    GHashTable *is_pending = arena_map_by_address(self->arena);
    FOR_EACH (Function, writer, pending)
        g_hash_table_add(is_pending, writer);
    FOR_EACH (Function, writer, pending) {
        g_hash_table_remove(is_pending, writer);
        Trace *trace = g_hash_table_lookup(self->traces, writer);
        Effect found = is_involved(self, writer) ? interpret(self, writer, trace)
                                                 : sum_up_callees(self, writer);
        if (!revise_effect(&trace->effect, &found))
            continue;
        /* In a fixed order, since widening depends on it. */
        g_autoptr(GList) users = g_list_sort_with_data(g_hash_table_get_keys(trace->dependents),
                                                       compare_orders, self->traces);
        for (const GList *user = users; user; user = user->next)
            if (g_hash_table_add(is_pending, user->data))
                g_ptr_array_add(pending, user->data);
    }
}

/* A trial run without effects, which are costly to settle in a large program. */
static bool tests_counter(Analysis *self, const Cycle *cycle)
{
    bool is_tested = false;
    for (guint i = 0; i < cycle->members->len && !is_tested; i++) {
        const GArray *tests = analysis_trace(self, cycle->members->pdata[i])->tests;
        for (guint j = 0; j < tests->len; j++)
            is_tested |=
                form_factor(&g_array_index(tests, Test, j).difference, self->counter_atom) != 0;
    }
    g_hash_table_remove_all(self->traces);
    return is_tested;
}

Analysis *analysis_run(Arena *arena, const Reach *reach, const Cycle *cycle, const Counter *counter)
{
    Analysis *self = ARENA_NEW(arena, Analysis, 1);
    *self = (Analysis){.arena = arena,
                       .program = reach->program,
                       .reach = reach,
                       .atoms = atoms_new(arena),
                       .members = arena_map_by_address(arena),
                       .counter = counter,
                       .traces = arena_map_by_address(arena)};
    FOR_EACH (Function, member, cycle->members)
        g_hash_table_add(self->members, member);
    if (counter) {
        const Node *sample = counter->sample;
        Interval range =
            sample->symbol ? range_of_symbol(sample->symbol) : range_of_type(sample->type);
        self->counter_atom =
            atoms_get(self->atoms,
                      (Atom){.kind = ATOM_COUNTER, .name = counter_name(sample), .range = range});
        if (!tests_counter(self, cycle))
            return NULL;
        settle_effects(self);
    }
    return self;
}

const Trace *analysis_trace(Analysis *self, const Function *function)
{
    Trace *trace = g_hash_table_lookup(self->traces, function);
    if (!trace)
        trace = add_trace(self, function);
    if (!trace->has_run)
        interpret(self, function, trace);
    return trace;
}

/* unrecurse: allow: follows a chain of fields, which the interpreter keeps short */
static Form substitute_atom(const Analysis *self, const State *arguments, const Atom *atom)
{
    Form unknown = form_between(atom->range);
    if (atom->kind == ATOM_PARAMETER || atom->kind == ATOM_COUNTER) {
        const Form *value = state_find(arguments, atom);
        return value ? *value : unknown;
    }
    if (atom->kind == ATOM_LOCAL || atom->kind == ATOM_REMAINDER)
        return unknown;
    if (!atom->base)
        return form_of(atom);
    Form base = substitute_atom(self, arguments, atom->base);
    if (atom->kind == ATOM_PARITY)
        return form_mask(&base, ATOM_AND, 1, self->atoms);
    if (atom->kind == ATOM_AND || atom->kind == ATOM_OR)
        return form_mask(&base, atom->kind, atom->mask, self->atoms);
    Atom moved = *atom;
    moved.base = form_atom(&base);
    return moved.base ? form_of(atoms_get(self->atoms, moved)) : unknown;
}

Form analysis_substitute(const Analysis *self, const State *arguments, Form form)
{
    Form sum = form_between(form.rest);
    for (const Term *term = form.terms; term < form.terms + form.count; term++)
        sum = form_add(sum, term->factor, substitute_atom(self, arguments, term->atom));
    return sum;
}
