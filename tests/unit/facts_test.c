/* The prover against brute force: every point that satisfies the facts lies within every bound. */
#include "tool/verdict/facts.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { SPAN = 8, TRIALS = 3000, ASSUMPTIONS = 3 };

static const Atom x = {.kind = ATOM_PARAMETER, .range = {-INFINITY, INFINITY}, .order = 0};
static const Atom y = {.kind = ATOM_PARAMETER, .range = {0, INFINITY}, .order = 1};

static Form random_form(GRand *random)
{
    Form form = form_constant(g_rand_int_range(random, -SPAN, SPAN));
    form = form_add(form, g_rand_int_range(random, -2, 3), form_of(&x));
    return form_add(form, g_rand_int_range(random, -2, 3), form_of(&y));
}

static double value_at(Form form, int at_x, int at_y)
{
    return form.rest.low + form_factor(&form, &x) * at_x + form_factor(&form, &y) * at_y;
}

/* Facts that hold at the point. */
static Facts true_facts(GRand *random, int at_x, int at_y)
{
    Facts facts = {0};
    for (int i = 0; i < ASSUMPTIONS; i++) {
        Form form = random_form(random);
        double value = value_at(form, at_x, at_y);
        Interval side = value < 0 ? (Interval){-INFINITY, -1} : (Interval){0, INFINITY};
        assert_true(value != 0 && g_rand_boolean(random) ? facts_assume_nonzero(&facts, form)
                                                         : facts_assume_within(&facts, form, side));
    }
    return facts;
}

static void test_bounds_hold_before_and_after_a_join(void **state)
{
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < TRIALS; trial++) {
        int at_x = g_rand_int_range(random, -SPAN, SPAN), at_y = g_rand_int_range(random, 0, SPAN);
        Facts own = true_facts(random, at_x, at_y), joined = true_facts(random, -at_x, SPAN - at_y);
        facts_join(&joined, &own);
        Form form = random_form(random);
        Interval value = form_constant(value_at(form, at_x, at_y)).rest;
        assert_true(interval_covers(facts_bound(&own, form), value));
        assert_true(interval_covers(facts_bound(&joined, form), value));
    }
}

static void test_bounds_are_tight(void **state)
{
    (void)state;
    Facts facts = {0};
    Form range = form_add(form_of(&y), -1, form_of(&x));
    facts_assume_nonzero(&facts, form_shift(range, -1));
    facts_assume_within(&facts, range, (Interval){1, INFINITY});
    assert_true(facts_bound(&facts, form_scale(range, 3)).low == 6);
    facts_assume_within(&facts, form_of(&y), (Interval){-INFINITY, 10});
    assert_true(facts_bound(&facts, form_of(&x)).high == 8);
    assert_false(facts_assume_within(&facts, form_of(&x), (Interval){9, 9}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_bounds_hold_before_and_after_a_join),
                                       cmocka_unit_test(test_bounds_are_tight)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
