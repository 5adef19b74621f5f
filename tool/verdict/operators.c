/* A comparison forks the state, giving 1 where it holds and 0 where it does not, so a guard is
 * understood wherever its result travels: through a flag, a macro or a helper's return value.
 * Sums are those of the reals; where C's may wrap around, a comparison teaches less. */
#include "tool/verdict/interpreter.h"

static const Interval not_negative = {0, INFINITY}, negative = {-INFINITY, -1}, zero = {0, 0},
                      truth_values = {0, 1};

static Interval bound(const State *state, Form form)
{
    return facts_bound(&state->facts, form);
}

/* The atom that `form` is a constant away from, or NULL. */
static const Atom *stepped_atom(const Form *form)
{
    return form->count == 1 && form->terms[0].factor == 1 ? form->terms[0].atom : NULL;
}

Form convert(const State *state, Form value, const Type *type, Interval range)
{
    if (!type || type->kind == TYPE_UNKNOWN)
        return value;
    if (type->kind == TYPE_FLOATING || type->kind == TYPE_OTHER)
        return form_between(ANY_NUMBER);
    if (value.count && isinf(range.high))
        return value;
    Interval known = bound(state, value);
    if (interval_covers(range, known))
        return value;
    if (type->kind == TYPE_BOOL)
        return interval_covers(known, zero) ? form_between(range) : form_constant(1);
    /* A narrow counter may step within its own type; its guard is then checked for room. */
    const Atom *atom = stepped_atom(&value);
    if (atom && interval_covers(range, atom->range))
        return value;
    return form_between(range);
}

static Form divide_down(Form dividend, double divisor)
{
    Form quotient = form_scale(dividend, 1 / divisor);
    quotient.rest.low -= (divisor - 1) / divisor;
    return quotient;
}

static Form divide(const State *state, Form dividend, double divisor)
{
    Interval known = bound(state, dividend);
    if (known.low >= 0)
        return divide_down(dividend, divisor);
    Form upward = form_scale(divide_down(form_scale(dividend, -1), divisor), -1);
    if (known.high > 0)
        upward.rest.low = divide_down(dividend, divisor).rest.low;
    return upward;
}

static Form remainder_of(const Frame *self, const State *state, Form left, Form right)
{
    Atoms *atoms = self->session->analysis->atoms;
    bool is_natural = bound(state, left).low >= 0;
    if (form_is_constant(&right) && right.rest.low == 2 && is_natural)
        return form_parity(&left, atoms);
    if (form_is_constant(&right) && right.rest.low >= 1)
        return form_between((Interval){is_natural ? 0 : 1 - right.rest.low, right.rest.low - 1});
    Atom atom = {.kind = ATOM_REMAINDER,
                 .base = form_atom(&left),
                 .entity = form_atom(&right),
                 .name = "",
                 .range = ANY_NUMBER};
    bool is_of_parameters = atom.base && atom.base->kind == ATOM_PARAMETER && atom.entity;
    return is_of_parameters ? form_of(atoms_get(atoms, atom)) : form_between(ANY_NUMBER);
}

static Form compute_with_constant(const Frame *self, const State *state, Operator op, Form left,
                                  double right)
{
    bool is_shift_count = right >= 0 && right < 31;
    if (op == OP_MULTIPLY)
        return form_scale(left, right);
    if (op == OP_DIVIDE && right >= 1)
        return divide(state, left, right);
    if (op == OP_SHIFT_LEFT && is_shift_count)
        return form_scale(left, exp2(right));
    if (op == OP_SHIFT_RIGHT && is_shift_count)
        return divide_down(left, exp2(right));

    if (op == OP_BIT_OR && right == 1 && left.count == 1 && left.terms[0].factor == 2)
        return form_is_exact(&left) ? form_shift(left, fmod(left.rest.low, 2) == 0)
                                    : form_between(ANY_NUMBER);
    if (op == OP_BIT_AND || op == OP_BIT_OR)
        return form_mask(&left, op == OP_BIT_AND ? ATOM_AND : ATOM_OR, (int64_t)right,
                         self->session->analysis->atoms);
    return form_between(ANY_NUMBER);
}

Form compute(const Frame *self, const State *state, Operator op, Form left, Form right)
{
    Form result = form_between(ANY_NUMBER);
    if (op == OP_ADD || op == OP_SUBTRACT)
        result = form_add(left, op == OP_ADD ? 1 : -1, right);
    else if (op == OP_COMMA)
        result = right;
    else if (op == OP_REMAINDER)
        result = remainder_of(self, state, left, right);
    else if (form_is_constant(&right))
        result = compute_with_constant(self, state, op, left, right.rest.low);
    else if (form_is_constant(&left) && (op == OP_MULTIPLY || op == OP_BIT_AND))
        result = compute_with_constant(self, state, op, right, left.rest.low);
    /* A sum this large may have overflowed. */
    bool is_huge = result.rest.low > (double)G_MAXINT32 || result.rest.high < (double)G_MININT32;
    if (is_huge && op != OP_COMMA)
        return form_between(ANY_NUMBER);
    return result.count ? result : form_between(bound(state, result));
}

static bool may_overflow(const State *state, const Node *node, Form value)
{
    return facts_allow_overflow(&state->facts, value, range_of_type(node->type));
}

static void record_test(const Frame *self, const Node *node, Form difference)
{
    bool is_null_check = difference.count == 1 && difference.terms[0].atom->is_pointer;
    if (!form_has_input(&difference) || is_null_check)
        return;
    GArray *tests = self->session->trace->tests;
    for (guint i = 0; i < tests->len; i++) {
        const Test *known = &g_array_index(tests, Test, i);
        if (known->node == node && form_has_same_terms(&known->difference, &difference))
            return;
    }
    Test test = {self->function, node, difference};
    g_array_append_val(tests, test);
}

typedef struct Operand {
    const Node *node;
    Form value;
    /* The difference of two bounds, in a function that divides. They are taken to start in order,
     * and the rule for ranges checks that they stay so. */
    bool is_length;
} Operand;

/* Whether the operand's real value may be far above its sum, by wrapping below its type. */
static bool may_wrap_down(const State *state, Operand operand)
{
    if (operand.is_length)
        return false;
    const Type *own = operand.node->type, *used = operand.node->converted;
    double least = own->kind == TYPE_POINTER ? -INFINITY : range_of_type(own).low;
    if (used && used->kind == TYPE_INTEGER)
        least = MAX(least, range_of_type(used).low);
    const Atom *atom = stepped_atom(&operand.value);
    if (atom && !atom->is_pointer)
        least = MAX(least, atom->range.low);
    return bound(state, operand.value).low < least;
}

/* Whether a stepped narrow counter may wrap to zero before it has passed `limit`. */
static bool may_wrap_up(const State *state, Operand operand, Operand limit)
{
    const Atom *atom = stepped_atom(&operand.value);
    if (!atom || bound(state, operand.value).high <= atom->range.high)
        return false;
    return bound(state, limit.value).high + operand.value.rest.low > atom->range.high;
}

/* Assumes that `large` exceeds `small` by `gap` or more. */
static bool assume_order(State *state, Operand small, Operand large, double gap)
{
    Form difference = form_add(large.value, -1, small.value);
    if (may_wrap_up(state, small, large))
        return true;
    if (may_wrap_down(state, large))
        return gap == 0 || facts_assume_nonzero(&state->facts, difference);
    return facts_assume_within(&state->facts, difference, (Interval){gap, INFINITY});
}

static bool assume_comparison(State *state, Operator op, Operand left, Operand right, bool holds)
{
    if (op == OP_EQUAL || op == OP_NOT_EQUAL) {
        Form difference = form_add(left.value, -1, right.value);
        bool are_equal = holds == (op == OP_EQUAL);
        bool may_be_huge = (!form_is_exact(&difference) || (are_equal && difference.count > 1)) &&
                           (may_wrap_down(state, left) || may_wrap_down(state, right));
        if (may_be_huge || may_wrap_up(state, left, right) || may_wrap_up(state, right, left))
            return true;
        return are_equal ? facts_assume_within(&state->facts, difference, zero)
                         : facts_assume_nonzero(&state->facts, difference);
    }
    bool is_left_small = (op == OP_LESS || op == OP_LESS_EQUAL) == holds;
    bool is_strict = (op == OP_LESS || op == OP_GREATER) == holds;
    return is_left_small ? assume_order(state, left, right, is_strict)
                         : assume_order(state, right, left, is_strict);
}

bool assume_truth(const Frame *self, State *state, const Node *node, Form value, bool holds)
{
    record_test(self, node, value);
    return holds ? facts_assume_nonzero(&state->facts, value)
                 : facts_assume_within(&state->facts, value, zero) ||
                       may_overflow(state, node, value);
}

/* `state` is the case that gives 1, and `other` the one that gives 0. */
static bool give_outcomes(Frame *self, const Node *node, State *state, bool can_hold, State *other,
                          bool can_fail, bool has_learned)
{
    if (can_hold && can_fail && !has_learned) {
        give_value(self, state, node, form_between(truth_values));
        return true;
    }
    if (can_fail) {
        give_value(self, other, node, form_constant(0));
        pass_on(self, other);
    }
    give_value(self, state, node, form_constant(1));
    return can_hold;
}

static bool give_truth(Frame *self, State *state, const Node *node, Form value, bool holds)
{
    State other;
    state_copy(&other, state);
    bool can_hold = assume_truth(self, state, node, value, holds);
    bool can_fail = assume_truth(self, &other, node, value, !holds);
    return give_outcomes(self, node, state, can_hold, &other, can_fail, form_has_input(&value));
}

bool run_negation(Frame *self, State *state, const Node *node)
{
    return give_truth(self, state, node, take_value(state, node->children[0]), false);
}

/* Whichever operand ran last has left its value in the name of the whole. */
bool run_short_circuit(Frame *self, State *state, const Node *node)
{
    return give_truth(self, state, node, take_value(state, node->children[1]), true);
}

static bool run_comparison(Frame *self, State *state, const Node *node, Form left, Form right)
{
    Form difference = form_add(left, -1, right);
    record_test(self, node, difference);
    Operand first = {node->children[0], left, left.count > 1 && self->profile->divides};
    Operand second = {node->children[1], right, right.count > 1 && self->profile->divides};
    bool is_loose =
        may_overflow(state, first.node, left) || may_overflow(state, second.node, right);
    State other;
    state_copy(&other, state);
    bool can_hold = assume_comparison(state, node->op, first, second, true) || is_loose;
    bool can_fail = assume_comparison(&other, node->op, first, second, false) || is_loose;
    return give_outcomes(self, node, state, can_hold, &other, can_fail,
                         form_has_input(&difference));
}

/* The sum of two bounds, as in (low + high) / 2, and an array's index are taken not to be
 * negative. */
static bool is_position(const Frame *self, const Form *form)
{
    for (const Term *term = form->terms; term < form->terms + form->count; term++)
        if (term->factor < 0 || term->atom->kind != ATOM_PARAMETER)
            return false;
    return form->count > 1 ||
           (form->count == 1 &&
            profile_uses(self->profile, form->terms[0].atom->entity, USE_AS_INDEX));
}

/* Division rounds towards zero, so each sign of the dividend is a case of its own. */
static bool run_division(Frame *self, State *state, const Node *node, Form left, Form right)
{
    if (is_position(self, &left) && bound(state, form_terms(left)).high >= 0)
        facts_assume_within(&state->facts, form_terms(left), not_negative);
    State other;
    state_copy(&other, state);
    if (facts_assume_within(&other.facts, left, negative)) {
        bool has_wrapped = range_of_type(node->type).low == 0;
        Form quotient =
            has_wrapped ? form_between(not_negative) : compute(self, &other, node->op, left, right);
        give_value(self, &other, node, quotient);
        pass_on(self, &other);
    }
    if (!facts_assume_within(&state->facts, left, not_negative))
        return false;
    give_value(self, state, node, compute(self, state, node->op, left, right));
    return true;
}

/* A narrow counter that may have just wrapped can be compared, but not computed with. */
static Form unless_wrapped(const State *state, const Node *operand, Form value)
{
    Interval range = range_of_type(operand->type);
    return isinf(range.high) || interval_covers(range, bound(state, value)) ? value
                                                                            : form_between(range);
}

bool run_binary(Frame *self, State *state, const Node *node)
{
    Form left = take_value(state, node->children[0]);
    Form right = take_value(state, node->children[1]);
    if (node->op >= OP_LESS && node->op <= OP_NOT_EQUAL)
        return run_comparison(self, state, node, left, right);
    left = unless_wrapped(state, node->children[0], left);
    right = unless_wrapped(state, node->children[1], right);
    bool divides = node->op == OP_DIVIDE || node->op == OP_SHIFT_RIGHT;
    if (divides && form_is_constant(&right) && form_has_input(&left))
        return run_division(self, state, node, left, right);
    give_value(self, state, node, compute(self, state, node->op, left, right));
    return true;
}
