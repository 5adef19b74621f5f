/* The prover is small on purpose: a bound comes from the ranges of single atoms and at most one
 * fact that relates several. */
#include "tool/verdict/facts.h"

#include <string.h>

static const double rounding_error = 1e-9;

static Interval meet(Interval self, Interval other)
{
    return (Interval){MAX(self.low, other.low), MIN(self.high, other.high)};
}

static Interval whole_numbers(Interval range)
{
    return (Interval){ceil(range.low - rounding_error), floor(range.high + rounding_error)};
}

/* Narrows `range` by the facts on exactly these terms. */
static Interval narrow(const Facts *self, const Form *terms, Interval range)
{
    for (bool has_moved = true; has_moved && range.low <= range.high;) {
        Interval before = range;
        for (const Fact *fact = self->items; fact < self->items + self->count; fact++) {
            if (!form_has_same_terms(&fact->sum, terms))
                continue;
            if (!fact->is_exclusion)
                range = meet(range, fact->sum.rest);
            else if (range.low == fact->sum.rest.low)
                range.low++;
            else if (range.high == fact->sum.rest.low)
                range.high--;
        }
        has_moved = !interval_covers(range, before);
    }
    return range;
}

static Interval bound_by_atoms(const Facts *self, const Form *form)
{
    Interval sum = form->rest;
    for (unsigned i = 0; i < form->count; i++) {
        Form alone = form_of(form->terms[i].atom);
        Interval range = narrow(self, &alone, form->terms[i].atom->range);
        sum = interval_add(sum, form->terms[i].factor, range);
    }
    return sum;
}

Interval facts_bound(const Facts *self, Form form)
{
    if (form.count == 0)
        return whole_numbers(form.rest);
    Interval best = bound_by_atoms(self, &form);
    for (const Fact *fact = self->items; fact < self->items + self->count; fact++) {
        if (fact->is_exclusion || fact->sum.count < 2)
            continue;
        for (unsigned i = 0; i < fact->sum.count; i++) {
            Term term = fact->sum.terms[i];
            double times = form_factor(&form, term.atom) / term.factor;
            if (times == 0)
                continue;
            Form left = form_add(form, -times, form_terms(fact->sum));
            left.rest = interval_add(left.rest, times, narrow(self, &fact->sum, fact->sum.rest));
            best = meet(best, bound_by_atoms(self, &left));
        }
    }
    return whole_numbers(best);
}

bool facts_allow_overflow(const Facts *self, Form form, Interval range)
{
    if (form.count == 0 || (range.low == 0 && form.rest.low <= 0) ||
        isfinite(facts_bound(self, form).high))
        return false;
    for (const Term *term = form.terms; term < form.terms + form.count; term++)
        if (term->atom->range.low == 0 && !term->atom->is_pointer)
            return true;
    return false;
}

static bool has_whole_factors(const Form *form)
{
    for (unsigned i = 0; i < form->count; i++)
        if (fabs(form->terms[i].factor - round(form->terms[i].factor)) > rounding_error)
            return false;
    return true;
}

/* The fact that `form` lies in `range`. */
static Fact fact_within(Form form, Interval range)
{
    Form sum = form;
    sum.rest = (Interval){range.low - form.rest.high, range.high - form.rest.low};
    sum = form_scale(sum, 1 / form.terms[0].factor);
    if (has_whole_factors(&sum))
        sum.rest = whole_numbers(sum.rest);
    return (Fact){sum, false};
}

static bool is_minor(const Fact *fact)
{
    return fact->is_exclusion || fact->sum.terms[0].atom->is_pointer;
}

static void remove_fact(Facts *self, unsigned index)
{
    self->count--;
    memmove(&self->items[index], &self->items[index + 1], (self->count - index) * sizeof(Fact));
}

static void add_fact(Facts *self, Fact fact)
{
    for (unsigned i = self->count; self->count == FACTS_CAPACITY && i-- > 0;)
        if (is_minor(&self->items[i]))
            remove_fact(self, i);
    if (self->count < FACTS_CAPACITY)
        self->items[self->count++] = fact;
}

static bool is_empty(Interval range)
{
    return range.low > range.high;
}

bool facts_assume_within(Facts *self, Form form, Interval range)
{
    Interval known = facts_bound(self, form);
    if (is_empty(meet(known, range)))
        return false;
    if (interval_covers(range, known) || !form_has_input(&form))
        return true;
    Fact fact = fact_within(form, range);
    if (is_empty(narrow(self, &fact.sum, fact.sum.rest)))
        return false;
    if (isinf(fact.sum.rest.low) && isinf(fact.sum.rest.high))
        return true;
    for (Fact *old = self->items; old < self->items + self->count; old++) {
        if (!old->is_exclusion && form_has_same_terms(&old->sum, &fact.sum)) {
            old->sum.rest = meet(old->sum.rest, fact.sum.rest);
            return true;
        }
    }
    add_fact(self, fact);
    return true;
}

bool facts_assume_nonzero(Facts *self, Form form)
{
    Interval known = facts_bound(self, form);
    if (known.low >= 0)
        return facts_assume_within(self, form, (Interval){1, INFINITY});
    if (known.high <= 0)
        return facts_assume_within(self, form, (Interval){-INFINITY, -1});
    if (!form_is_exact(&form) || !form_has_input(&form))
        return true;
    Fact fact = fact_within(form, (Interval){0, 0});
    fact.is_exclusion = true;
    if (form_is_exact(&fact.sum) && has_whole_factors(&fact.sum) && !facts_imply(self, &fact))
        add_fact(self, fact);
    return true;
}

static Interval bound_of_terms(const Facts *self, const Fact *fact)
{
    Form terms = form_terms(fact->sum);
    return narrow(self, &terms, bound_by_atoms(self, &terms));
}

bool facts_imply(const Facts *self, const Fact *fact)
{
    Interval known = bound_of_terms(self, fact);
    if (!fact->is_exclusion)
        return interval_covers(fact->sum.rest, known);
    for (const Fact *own = self->items; own < self->items + self->count; own++)
        if (own->is_exclusion && own->sum.rest.low == fact->sum.rest.low &&
            form_has_same_terms(&own->sum, &fact->sum))
            return true;
    return !interval_covers(known, fact->sum.rest);
}

void facts_join(Facts *self, const Facts *other)
{
    Facts joined = {0};
    for (const Fact *own = self->items; own < self->items + self->count; own++) {
        Fact fact = *own;
        if (!fact.is_exclusion)
            fact.sum.rest = interval_hull(fact.sum.rest, bound_of_terms(other, &fact));
        bool says_something =
            fact.is_exclusion ? facts_imply(other, &fact) : !facts_imply(&(Facts){0}, &fact);
        if (says_something)
            add_fact(&joined, fact);
    }
    for (const Fact *fact = other->items; fact < other->items + other->count; fact++)
        if (fact->is_exclusion && facts_imply(self, fact) && !facts_imply(&joined, fact))
            add_fact(&joined, *fact);
    *self = joined;
}
