/* The rules for logarithmic depth: an integer or a range that shrinks by a factor and stops at a
 * floor, an index that grows by a factor and stops at a ceiling, and Euclid's algorithm. A factor
 * alone is not enough: each call must also really get closer, which 0 / 2 does not. */
#include "tool/verdict/component.h"

#include "tool/verdict/start.h"

static const double largest_shrink_factor = 0.95, least_growth_factor = 1.5;

typedef enum Progress { PROGRESS_BACK, PROGRESS_NONE, PROGRESS_BY_FACTOR } Progress;

typedef struct Change {
    const Measure *measure;
    const Transition *transition;
    Form before, after;
    Facts facts;
} Change;

typedef struct Rule {
    Progress (*progress)(Change *change);
    unsigned most_terms;
    const char *verb;
} Rule;

/* The multiple of `before` that `after` is, give or take a constant; NAN if it is none. */
static double ratio(const Change *self)
{
    double times =
        form_factor(&self->after, self->before.terms[0].atom) / self->before.terms[0].factor;
    Form rest = form_add(self->after, -times, self->before);
    return rest.count == 0 && isfinite(rest.rest.low) && isfinite(rest.rest.high) ? times : NAN;
}

static double least(const Change *self, Form form)
{
    return facts_bound(&self->facts, form).low;
}

static bool is_last_minus_first(const Form *range)
{
    const Term *a = &range->terms[0], *b = &range->terms[1];
    return a->atom->kind == ATOM_PARAMETER && b->atom->kind == ATOM_PARAMETER &&
           (((const Symbol *)a->atom->entity)->index > ((const Symbol *)b->atom->entity)->index) ==
               (a->factor > 0);
}

/* A range that is only tested for being empty is taken to start with its ends in the order of the
 * parameters. It then has to stay so. */
static bool keeps_order(Change *self)
{
    for (unsigned i = 0; self->before.count > 1 && i < self->facts.count; i++) {
        const Fact *fact = &self->facts.items[i];
        Form opposite = form_scale(self->before, -1);
        bool is_about_range = form_has_same_terms(&fact->sum, &self->before) ||
                              form_has_same_terms(&fact->sum, &opposite);
        if (fact->is_exclusion && fact->sum.rest.low == 0 && is_about_range &&
            isinf(least(self, self->before)))
            return is_last_minus_first(&self->before) &&
                   facts_assume_within(&self->facts, self->before, (Interval){0, INFINITY}) &&
                   least(self, self->after) >= 0;
    }
    return true;
}

static Progress shrinks_to_floor(Change *self)
{
    const Atom *end = self->before.terms[0].atom;
    bool is_unsigned_range = self->before.count > 1 && end->range.low == 0 && !end->is_pointer;
    if (!keeps_order(self) || (is_unsigned_range && least(self, self->after) < 0))
        return PROGRESS_BACK;
    double gain = least(self, form_add(self->before, -1, self->after));
    if (gain < 0)
        return PROGRESS_BACK;
    bool is_fraction = ratio(self) >= 0 && ratio(self) <= largest_shrink_factor;
    return gain >= 1 && is_fraction && isfinite(least(self, self->before)) ? PROGRESS_BY_FACTOR
                                                                           : PROGRESS_NONE;
}

static Progress shrinks_to_zero(Change *self)
{
    Form difference = form_add(self->before, -1, self->after);
    if (form_is_constant(&difference) && difference.rest.low == 0)
        return PROGRESS_NONE;
    Form size = form_scale(self->before, least(self, self->before) >= 0 ? 1 : -1);
    double gain = MIN(least(self, form_add(size, -1, self->after)),
                      least(self, form_add(size, 1, self->after)));
    if (gain < 0)
        return PROGRESS_BACK;
    return gain >= 1 && fabs(ratio(self)) <= largest_shrink_factor ? PROGRESS_BY_FACTOR
                                                                   : PROGRESS_NONE;
}

static bool has_ceiling(const Change *self)
{
    const Atom *index = self->before.terms[0].atom;
    for (const Fact *fact = self->facts.items; fact < self->facts.items + self->facts.count;
         fact++) {
        double factor = form_factor(&fact->sum, index);
        bool is_fixed = !fact->is_exclusion && factor != 0 &&
                        isfinite(factor > 0 ? fact->sum.rest.high : fact->sum.rest.low);
        for (const Term *term = fact->sum.terms; term < fact->sum.terms + fact->sum.count; term++)
            is_fixed = is_fixed && (term->atom == index ||
                                    component_keeps(self->measure->component,
                                                    self->transition->call.caller, term->atom));
        if (is_fixed)
            return true;
    }
    return false;
}

/* An index into a heap is taken not to be negative. Zero, which doubles to itself, may occur. */
static Progress grows_to_ceiling(Change *self)
{
    Form gain = form_add(self->after, -1, self->before);
    if (form_is_constant(&gain) && gain.rest.low == 0)
        return PROGRESS_NONE;
    if (!form_atom(&self->before) || !(ratio(self) >= least_growth_factor) || !has_ceiling(self) ||
        !facts_assume_within(&self->facts, self->before, (Interval){0, INFINITY}))
        return PROGRESS_BACK;
    if (least(self, gain) < 1) {
        Start from = start_of(self->measure);
        if (!start_is_known(from) || from.is_configured ||
            !facts_assume_within(&self->facts, self->before,
                                 (Interval){from.numbers.low, INFINITY}))
            return PROGRESS_BACK;
    }
    return least(self, gain) >= 1 ? PROGRESS_BY_FACTOR : PROGRESS_BACK;
}

/* Whether an unsigned or narrow argument may not hold the value that is worked out for it. */
static bool may_wrap(const Change *self)
{
    const Form *form = g_hash_table_lookup(self->measure->forms, self->transition->call.callee);
    for (const Term *term = form->terms; term < form->terms + form->count; term++) {
        Form value = analysis_substitute(self->measure->component->analysis,
                                         self->transition->state, form_of(term->atom));
        if (!term->atom->is_pointer &&
            !interval_covers(term->atom->range, facts_bound(&self->facts, value)))
            return true;
    }
    return false;
}

/* Transition: those that `rule` does not cut. NULL if it cuts none. */
static GPtrArray *apply(const Rule *rule, const Measure *measure)
{
    const Component *component = measure->component;
    GPtrArray *left = arena_list(component->arena);
    FOR_EACH (Transition, transition, component->transitions) {
        Change change = {measure, transition, measure_before(measure, transition),
                         measure_after(measure, transition), transition->state->facts};
        Progress progress = rule->progress(&change);
        if (progress == PROGRESS_BACK || may_wrap(&change))
            return NULL;
        if (progress == PROGRESS_NONE)
            g_ptr_array_add(left, transition);
    }
    return left->len < component->transitions->len ? left : NULL;
}

static Cut cut_by_form(const Component *component, const Function *function, const Test *test,
                       Form form)
{
    static const Rule rules[] = {{shrinks_to_floor, 2, "shrinks"},
                                 {shrinks_to_zero, 1, "shrinks"},
                                 {grows_to_ceiling, 1, "grows towards its limit"}};
    Measure measure = measure_spread(component, function, form);
    for (const Rule *rule = rules; !measure.broken && rule < rules + G_N_ELEMENTS(rules); rule++) {
        GPtrArray *left = form.count <= rule->most_terms ? apply(rule, &measure) : NULL;
        if (!left)
            continue;
        const char *first = form.terms[form.count > 1 && form.terms[0].factor > 0].atom->name;
        const char *subject =
            form.count == 1 ? arena_format(component->arena, "`%s`", first)
                            : arena_format(component->arena, "the range from `%s` to `%s`", first,
                                           form.terms[form.terms[0].factor < 0].atom->name);
        return (Cut){.left = left,
                     .kind = VERDICT_LOGARITHMIC,
                     .reason =
                         arena_format(component->arena, "%s %s by a factor", subject, rule->verb),
                     .guard = test_place(test),
                     .guard_note = "this ends it"};
    }
    return (Cut){0};
}

static Cut cut_by_test(const Component *component, const Function *function, const Test *test)
{
    const Form *difference = &test->difference;
    Cut cut = {0};
    bool is_range = difference->count == 2 && difference->terms[0].atom->kind == ATOM_PARAMETER &&
                    difference->terms[1].atom->kind == ATOM_PARAMETER &&
                    difference->terms[0].factor == -difference->terms[1].factor;
    for (int sign = 1; is_range && !cut.left && sign >= -1; sign -= 2)
        cut = cut_by_form(component, function, test,
                          form_scale(form_terms(*difference), sign / difference->terms[0].factor));
    for (unsigned i = 0; !cut.left && i < difference->count; i++) {
        const Atom *atom = difference->terms[i].atom;
        if (atom->kind <= ATOM_COUNTER && !atom->is_pointer)
            cut = cut_by_form(component, function, test, form_of(atom));
    }
    return cut;
}

static const Atom *argument_atom(const Transition *transition, const Atom *parameter)
{
    const Form *value = state_find(transition->state, parameter);
    return value ? form_atom(value) : NULL;
}

/* The remainder `a % b` of a call f(b, a % b) within f(a, b), or NULL. */
static const Atom *euclid_step(const Transition *transition)
{
    for (unsigned i = 0; i < transition->state->count; i++) {
        const Slot *slot = &transition->state->slots[i];
        const Atom *atom = form_atom(&slot->value);
        if (atom && atom->kind == ATOM_REMAINDER && atom->entity == slot->key &&
            argument_atom(transition, atom->base) == slot->key)
            return atom;
    }
    return NULL;
}

/* Calls that only swap the two numbers may remain, if Euclid's steps do not undo their work. */
static Cut cut_by_euclid(const Component *component)
{
    const Atom *step = NULL;
    FOR_EACH (Transition, transition, component->transitions)
        step = step ? step : euclid_step(transition);
    if (!step || component->members->len > 1)
        return (Cut){0};
    const Atom *a = step->base, *b = step->entity;
    GPtrArray *swaps = arena_list(component->arena);
    bool is_ordered = true;
    FOR_EACH (Transition, transition, component->transitions) {
        if (euclid_step(transition) == step)
            is_ordered &=
                transition_bound(transition, form_add(form_of(a), -1, form_of(b))).low >= 0;
        else if (argument_atom(transition, a) == b && argument_atom(transition, b) == a)
            g_ptr_array_add(swaps, transition);
        else
            return (Cut){0};
    }
    if (swaps->len && !is_ordered)
        return (Cut){0};
    return (Cut){.left = swaps,
                 .kind = VERDICT_LOGARITHMIC,
                 .reason = arena_format(
                     component->arena,
                     "`%s` at least halves in two calls, as in Euclid's algorithm", b->name)};
}

Cut cut_by_factor(const Component *component)
{
    Cut cut = cut_by_euclid(component);
    FOR_EACH (Function, member, component->members) {
        const GArray *tests = analysis_trace(component->analysis, member)->tests;
        for (guint i = 0; !cut.left && i < tests->len; i++)
            cut = cut_by_test(component, member, &g_array_index(tests, Test, i));
    }
    return cut;
}
