/* The rule for depth guards. A counter bounds a cycle when no call moves it away from its limit,
 * and the cycle holds both a call that moves it closer and a call that is made only below the
 * limit. It must also start a bounded way off, have room in its type, and meet an `==` exactly. */
#include "tool/verdict/component.h"

#include "tool/verdict/names.h"
#include "tool/verdict/start.h"

/* A limit this high is there to stop an overflow of the counter, not of the stack. */
static const double highest_limit = 1e9;

/* In a larger group, a parameter that no call steps was never meant to guard it. */
enum { FEW_MEMBERS = 8 };

/* Values are multiplied by `direction`, so that the counter always rises. */
typedef struct Attempt {
    const Component *component;
    GPtrArray *lapses;
    const Test *test;
    const Function *function;
    const Atom *atom;
    double direction;
    bool is_exact; /* the guards are `==` */
    Measure measure;
    bool has_start;
    Start start;
} Attempt;

/* What a call requires of the counter: at most, or other than, `number` plus any `setting`. */
typedef struct Guard {
    bool exists;
    double number;
    const Atom *setting;
} Guard;

static Start start(Attempt *self)
{
    if (!self->has_start)
        self->start = start_of(&self->measure);
    self->has_start = true;
    return self->start;
}

static Interval directed(const Attempt *self, Interval range)
{
    return form_scale(form_between(range), self->direction).rest;
}

static Interval step_of(const Attempt *self, const Transition *transition)
{
    Form change = form_add(measure_after(&self->measure, transition), -1,
                           measure_before(&self->measure, transition));
    return directed(self, transition_bound(transition, change));
}

static bool is_constant_by_name(const Attempt *self, const Atom *atom)
{
    return !self->function->unit->is_typed && atom->kind == ATOM_LOAD && !atom->base &&
           name_is_macro(atom->name);
}

static bool is_named_as_setting(const Attempt *self, const Atom *limit)
{
    return name_is_limit(limit->name) &&
           (name_is_depth(limit->name) || name_is_depth(self->atom->name));
}

/* Whether a number that callers choose may count as fixed, given that all in sight fix it. */
static bool may_trust_callers(const Attempt *self, Start from, const char *name)
{
    if (!start_is_known(from))
        return false;
    if (name_is_depth(name) || name_is_limit(name))
        return true;
    return (!from.is_open || from.is_configured) && component_walks_data(self->component);
}

/* Puts the limit's value into `guard` where it is known. */
static bool accept_limit(const Attempt *self, const Function *function, Guard *guard)
{
    const Atom *limit = guard->setting;
    if (is_constant_by_name(self, limit))
        return true;
    if (self->direction < 0 || limit->is_pointer ||
        !component_keeps(self->component, function, limit))
        return false;
    if (self->is_exact && limit->range.high > self->atom->range.high)
        return false;
    if (limit->kind != ATOM_PARAMETER)
        return is_named_as_setting(self, limit);
    Measure measure = measure_spread(self->component, function, form_of(limit));
    Start from = start_of(&measure);
    if (from.is_unknown ||
        !(is_named_as_setting(self, limit) || may_trust_callers(self, from, self->atom->name)))
        return false;
    if (from.has_number && !from.is_configured && !self->is_exact)
        *guard = (Guard){true, guard->number + from.numbers.high, NULL};
    return true;
}

static Guard guard_in_fact(const Attempt *self, const Transition *transition, const Fact *fact)
{
    Form before = measure_before(&self->measure, transition);
    const Atom *counter = before.terms[0].atom;
    double factor = form_factor(&fact->sum, counter) * before.terms[0].factor;
    if (factor == 0 || fact->sum.count > 2 || fact->is_exclusion != self->is_exact)
        return (Guard){0};
    Form sum = form_scale(fact->sum, self->direction / factor);
    Guard guard = {fabs(sum.rest.high) < highest_limit, floor(sum.rest.high), NULL};
    if (sum.count == 1 || !guard.exists)
        return guard;
    Term other = sum.terms[sum.terms[0].atom == counter];
    guard.setting = other.atom;
    guard.exists = fabs(other.factor) == 1 && (other.factor < 0 || self->direction < 0) &&
                   accept_limit(self, transition->call.caller, &guard);
    return guard;
}

/* Of several, the guard that is most like a limit. */
static Guard guard_of(const Attempt *self, const Transition *transition)
{
    const Facts *facts = &transition->state->facts;
    Guard best = {0};
    for (const Fact *fact = facts->items; fact < facts->items + facts->count; fact++) {
        Guard guard = guard_in_fact(self, transition, fact);
        bool is_better = self->is_exact
                             ? guard.setting || (!best.setting && guard.number > best.number)
                             : best.setting && !guard.setting;
        if (guard.exists && (!best.exists || is_better))
            best = guard;
    }
    return best;
}

/* Whether the test is plainly meant to limit the depth, so that its failure is worth telling. */
static bool is_meant_as_guard(const Attempt *self, bool advances)
{
    const Form *difference = &self->test->difference;
    const char *name = self->atom->name;
    if (self->direction < 0)
        return name_is_allowance(name) || (advances && name_is_depth(name));
    if (difference->count == 1)
        return fabs(difference->rest.low) > 1 && !name_is_allowance(name) &&
               (advances || name_is_depth(name));
    const Atom *limit = difference->terms[difference->terms[0].atom == self->atom].atom;
    return is_named_as_setting(self, limit) || is_constant_by_name(self, limit);
}

static Cut fail(const Attempt *self, bool advances, const GPtrArray *among,
                const Transition *through, const char *how)
{
    Arena *arena = self->component->arena;
    if (is_meant_as_guard(self, advances)) {
        Lapse *lapse = ARENA_NEW(arena, Lapse, 1);
        *lapse = (Lapse){test_place(self->test),
                         arena_format(arena, "this check of `%s` does not limit the depth: %s",
                                      self->atom->name, how),
                         path_through(arena, among, &through->call)};
        g_ptr_array_add(self->lapses, lapse);
    }
    return (Cut){0};
}

static Cut fail_at(const Attempt *self, bool advances, const Transition *through, const char *how)
{
    return fail(self, advances, self->component->transitions, through, how);
}

/* The transitions, by what they do for the guard. */
typedef struct Sorting {
    GPtrArray *steps, *idle, *guarded, *unguarded;
    Guard highest; /* has a setting if any guard has */
    bool guards_differ;
    double least_step;
} Sorting;

static Sorting sort_transitions(const Attempt *self)
{
    Arena *arena = self->component->arena;
    Sorting sorting = {arena_list(arena), arena_list(arena), arena_list(arena), arena_list(arena),
                       .least_step = INFINITY};
    FOR_EACH (Transition, transition, self->component->transitions) {
        double step = step_of(self, transition).low;
        g_ptr_array_add(step >= 1 ? sorting.steps : sorting.idle, transition);
        if (step >= 1)
            sorting.least_step = MIN(sorting.least_step, step);
        Guard guard = guard_of(self, transition), *highest = &sorting.highest;
        g_ptr_array_add(guard.exists ? sorting.guarded : sorting.unguarded, transition);
        if (!guard.exists)
            continue;
        if (!highest->exists)
            *highest = guard;
        sorting.guards_differ |= guard.number != highest->number ||
                                 g_strcmp0(guard.setting ? guard.setting->name : NULL,
                                           highest->setting ? highest->setting->name : NULL);
        highest->number = MAX(highest->number, guard.number);
        highest->setting = highest->setting ? highest->setting : guard.setting;
    }
    return sorting;
}

/* A transition with which the counter can pass an `==` unseen, or NULL. */
static const Transition *find_leap(const Attempt *self, const Sorting *sorting)
{
    g_autoptr(GHashTable) is_ahead = g_hash_table_new(NULL, NULL); /* of its last check */
    FOR_EACH (Transition, transition, self->component->transitions) {
        if (step_of(self, transition).high > 1 || sorting->guards_differ)
            return transition;
        if (step_of(self, transition).high == 1)
            g_hash_table_add(is_ahead, (void *)transition->call.callee);
    }
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        FOR_EACH (Transition, transition, sorting->unguarded) {
            if (!g_hash_table_contains(is_ahead, transition->call.caller))
                continue;
            if (step_of(self, transition).high > 0)
                return transition;
            has_grown |= g_hash_table_add(is_ahead, (void *)transition->call.callee);
        }
    }
    return NULL;
}

/* A transition after which the counter may have left its type, or NULL. */
static const Transition *find_wrap(const Attempt *self, const Sorting *sorting)
{
    double room = INFINITY, unchecked = 0;
    FOR_EACH (Transition, transition, self->component->transitions) {
        const Atom *atom = measure_before(&self->measure, transition).terms[0].atom;
        room = MIN(room, directed(self, atom->range).high);
    }
    /* What callees use up of an int in memory was checked where they stored it. */
    bool counts_own_steps = self->atom->kind == ATOM_COUNTER && isinf(self->atom->range.high);
    FOR_EACH (Transition, transition, sorting->unguarded)
        unchecked +=
            counts_own_steps ? step_of(self, transition).low : step_of(self, transition).high;
    FOR_EACH (Transition, transition, sorting->guarded) {
        Form before = measure_before(&self->measure, transition);
        Interval step = step_of(self, transition);
        double highest = directed(self, transition_bound(transition, before)).high;
        Guard guard = guard_of(self, transition);
        if (guard.setting && is_constant_by_name(self, guard.setting) && room > G_MAXUINT8)
            continue;
        /* A narrow counter may be stepped once more before its next check, unless all go alike. */
        bool is_uniform = step.high <= 1 && unchecked == 0 && !sorting->guards_differ;
        double margin = is_uniform || isinf(self->atom->range.high) ? 0 : MAX(step.high, 1);
        if (highest + (counts_own_steps ? step.low : step.high) + unchecked + margin > room)
            return transition;
    }
    return NULL;
}

/* The lowest value that the counter has at any guard, if the guards themselves say. */
static double lowest_at_guards(const Attempt *self, const Sorting *sorting)
{
    double lowest = INFINITY;
    FOR_EACH (Transition, transition, sorting->guarded) {
        Form before = measure_before(&self->measure, transition);
        lowest = MIN(lowest, directed(self, transition_bound(transition, before)).low);
    }
    return lowest;
}

/* Where the rising counter starts at the lowest: NAN if that is a setting, and -INFINITY if the
 * depth is up to the caller. */
static double lowest_start(Attempt *self, const Sorting *sorting)
{
    const char *name = self->atom->name;
    bool is_in_memory = self->atom->kind == ATOM_COUNTER, is_rising = self->direction > 0;
    double proven = self->is_exact ? -INFINITY : lowest_at_guards(self, sorting);
    if ((self->is_exact || !is_rising) && is_in_memory && start_is_reentered(&self->measure))
        return -INFINITY;
    if (self->is_exact && (start(self).is_unknown || start(self).is_stepped_elsewhere))
        return -INFINITY;
    if (is_rising && is_in_memory && !self->is_exact)
        return sorting->highest.number >= 0 || sorting->highest.setting ? 0 : proven;

    Start from = start(self);
    Interval numbers = directed(self, from.numbers);
    double lowest = from.is_configured ? NAN : numbers.low;
    if (self->is_exact && from.has_number && !sorting->highest.setting &&
        numbers.high > sorting->highest.number - (sorting->unguarded->len > 0))
        return -INFINITY;
    if (is_rising ? start_is_known(from) : may_trust_callers(self, from, name))
        return lowest < proven ? proven : lowest;
    if (proven > -highest_limit)
        return proven;
    bool is_uncalled = !from.is_unknown && !start_is_known(from);
    if (!is_rising) {
        bool is_given = is_in_memory
                            ? name_is_depth(name)
                            : name_is_allowance(name) && component_walks_data(self->component);
        return is_uncalled && is_given ? NAN : -INFINITY;
    }
    bool starts_at_zero = name_is_depth(name) ||
                          (is_uncalled && !self->is_exact && component_walks_data(self->component));
    bool is_below_limit = sorting->highest.setting || sorting->highest.number >= self->is_exact;
    return starts_at_zero && is_below_limit ? 0 : -INFINITY;
}

static bool is_on(const GPtrArray *path, const Function *function)
{
    FOR_EACH (Call, call, path)
        if (call->caller == function)
            return true;
    return false;
}

/* Says why a cycle among `escapes`, none of whose calls is guarded, gets past the test. */
static void fail_unguarded(const Attempt *self, const Sorting *sorting, const GPtrArray *escapes)
{
    const Transition *through = escapes->pdata[0];
    FOR_EACH (Transition, transition, escapes)
        if (transition->call.caller == self->function)
            through = transition;
    const GPtrArray *path = path_through(self->component->arena, escapes, &through->call);
    double limit = fabs(self->test->difference.rest.low);
    const char *how = "the call is made whatever it finds";
    bool guards_only_others = sorting->guarded->len > 0;
    FOR_EACH (Transition, guarded, sorting->guarded)
        guards_only_others &= guarded->original != through->original;
    if (guards_only_others || !is_on(path, self->function))
        how = "the cycle shown goes around it";
    else if (self->test->owner == self->function &&
             self->test->node->span.begin > through->call.node->span.begin)
        how = "it comes after the call";
    else if (self->test->difference.count > 1 &&
             !component_keeps(
                 self->component, self->function,
                 self->test->difference.terms[self->test->difference.terms[0].atom == self->atom]
                     .atom))
        how = "its limit changes from call to call";
    else if (self->direction > 0 && limit + 1 >= self->atom->range.high)
        how = "the counter wraps around before it passes the limit";
    else if (self->test->difference.count > 1 && sorting->guarded->len == 0)
        how = "nothing fixes the value of its limit";
    fail(self, sorting->steps->len, escapes, through, how);
}

/* The test that gives the guard, which need not be the one that the attempt began with. */
static const Test *guarding_test(const Attempt *self, const Sorting *sorting)
{
    const Transition *transition = sorting->guarded->pdata[0];
    const Atom *counter = measure_before(&self->measure, transition).terms[0].atom;
    const GArray *tests = analysis_trace(self->component->analysis, transition->call.caller)->tests;
    Guard guard = guard_of(self, transition);
    const Test *best = self->test;
    double least = INFINITY;
    for (guint i = 0; i < tests->len; i++) {
        const Test *test = &g_array_index(tests, Test, i);
        double factor = form_factor(&test->difference, counter) * self->direction;
        double distance = test->difference.count > 1
                              ? (guard.setting ? 0 : highest_limit)
                              : fabs(test->difference.rest.low / factor + guard.number);
        if (factor != 0 && distance < least) {
            least = distance;
            best = test;
        }
    }
    return best;
}

static Cut describe(const Attempt *self, const Sorting *sorting, double lowest, GPtrArray *left)
{
    Arena *arena = self->component->arena;
    const Test *test = guarding_test(self, sorting);
    const Atom *setting = sorting->highest.setting;
    double span = sorting->highest.number - self->is_exact - lowest;
    double limit = setting || isnan(span) ? 0 : MAX(1, floor(span / sorting->least_step) + 1);
    const char *extent = setting ? arena_format(arena, "to `%s`", setting->name)
                         : limit
                             ? arena_format(arena, "to %.0f level%s", limit, limit > 1 ? "s" : "")
                             : "to its configured start";
    return (Cut){.left = left,
                 .kind = VERDICT_BOUNDED,
                 .reason =
                     arena_format(arena, "`%s` limits the depth %s", self->atom->name, extent),
                 .guard = test_place(test),
                 .guard_note = arena_format(arena, "`%s` is checked here", self->atom->name),
                 .is_counted = true,
                 .is_restarted = start_is_reentered(&self->measure),
                 .limit = limit,
                 .steps = sorting->steps};
}

static Cut judge_guards(Attempt *self, const Sorting *sorting)
{
    const Component *component = self->component;
    GPtrArray *standing = component_cycles_among(component, sorting->idle);
    GPtrArray *escapes = component_cycles_among(component, sorting->unguarded);
    if (standing->len)
        fail(self, sorting->steps->len, standing, standing->pdata[0],
             "the cycle shown does not advance the counter");
    else if (escapes->len)
        fail_unguarded(self, sorting, escapes);
    GPtrArray *left = arena_list(component->arena);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_ptr_array_extend(standing, escapes, NULL, NULL);
    FOR_EACH (Transition, transition, standing)
        if (g_hash_table_add(seen, transition))
            g_ptr_array_add(left, transition);
    if (left->len == component->transitions->len)
        return (Cut){0};

    const Transition *flaw = self->is_exact ? find_leap(self, sorting) : find_wrap(self, sorting);
    if (flaw)
        return fail_at(self, true, flaw,
                       self->is_exact ? "the counter can step over the one value that it stops at"
                                      : "the counter can wrap around");
    double lowest = lowest_start(self, sorting);
    if (isinf(lowest) || lowest < -highest_limit)
        return fail_at(self, true, sorting->steps->pdata[0],
                       "the counter starts wherever the caller chooses");
    return describe(self, sorting, lowest, left);
}

static bool has_guard(const Attempt *self)
{
    FOR_EACH (Transition, transition, self->component->transitions)
        if (guard_of(self, transition).exists)
            return true;
    return false;
}

static Cut attempt(Attempt *self)
{
    const Transition *backward = NULL;
    bool advances = false;
    FOR_EACH (Transition, transition, self->component->transitions) {
        double step = step_of(self, transition).low;
        advances |= step >= 1;
        if (step < 0 && !backward)
            backward = transition;
    }
    if (backward)
        return advances ? fail_at(self, true, backward, "the counter can move back before a call")
                        : (Cut){0};
    Cut cut = {0};
    bool has_inequality = has_guard(self);
    self->is_exact = true;
    bool has_equality = has_guard(self);
    for (int is_exact = has_equality && !has_inequality; !cut.left && is_exact <= has_equality;
         is_exact++) {
        self->is_exact = is_exact;
        Sorting sorting = sort_transitions(self);
        cut = judge_guards(self, &sorting);
    }
    return cut;
}

static bool is_plain(const Measure *measure)
{
    FOR_EACH (Function, member, measure->component->members)
        if (!form_atom(g_hash_table_lookup(measure->forms, member)))
            return false;
    return true;
}

/* Whether some call steps the counter, even if not every call carries it. */
static bool is_ever_stepped(const Attempt *seed)
{
    FOR_EACH (Transition, transition, seed->component->transitions) {
        const Form *given = state_find(transition->state, seed->atom);
        if (given && form_has_input(given) && (given->rest.low > 0 || given->rest.high < 0))
            return true;
    }
    return false;
}

static Cut attempt_atom(Attempt seed)
{
    seed.measure = measure_spread(seed.component, seed.function, form_of(seed.atom));
    const Transition *broken = seed.measure.broken;
    if (broken ? seed.component->members->len > FEW_MEMBERS && !is_ever_stepped(&seed)
               : !is_plain(&seed.measure))
        return (Cut){0};
    Cut cut = {0};
    for (int direction = 1; !cut.left && direction >= -1; direction -= 2) {
        Attempt self = seed;
        self.direction = direction;
        if (!broken) {
            cut = attempt(&self);
            continue;
        }
        Form given = measure_after(&self.measure, broken);
        fail_at(&self, false, broken,
                form_is_constant(&given) ? "the cycle shown resets the counter"
                                         : "the cycle shown does not carry the count along");
    }
    return cut;
}

static bool was_tried(const GArray *tests, guint index, const Atom *atom)
{
    const Form *own = &g_array_index(tests, Test, index).difference;
    for (guint i = 0; i < index; i++) {
        const Form *earlier = &g_array_index(tests, Test, i).difference;
        /* A test against a larger number may be the guard, and so has more to tell. */
        if (form_factor(earlier, atom) != 0 && earlier->count >= own->count &&
            fabs(earlier->rest.low) >= fabs(own->rest.low))
            return true;
    }
    return false;
}

Cut cut_by_counter(const Component *component, GPtrArray *lapses)
{
    FOR_EACH (Function, member, component->members) {
        const GArray *tests = analysis_trace(component->analysis, member)->tests;
        for (guint i = 0; i < tests->len; i++) {
            const Test *test = &g_array_index(tests, Test, i);
            for (unsigned j = 0; j < test->difference.count && test->difference.count < 3; j++) {
                const Atom *atom = test->difference.terms[j].atom;
                if (atom->kind > ATOM_COUNTER || atom->is_pointer || was_tried(tests, i, atom))
                    continue;
                Cut cut = attempt_atom((Attempt){.component = component,
                                                 .lapses = lapses,
                                                 .test = test,
                                                 .function = member,
                                                 .atom = atom});
                if (cut.left)
                    return cut;
            }
        }
    }
    return (Cut){0};
}
