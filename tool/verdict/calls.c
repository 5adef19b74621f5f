/* A call of a member is recorded as a transition. Small helpers are stepped into, so that a guard
 * inside one counts for its caller; any other call applies the callee's effect on the counter. */
#include "tool/verdict/interpreter.h"

#include "tool/verdict/syntax.h"

enum {
    HELPER_MAX_LEVEL = 3,
    HELPER_MAX_SIZE = 200, /* nodes */
    GETTER_MAX_SIZE = 24,
    SETTER_MAX_SIZE = 60,
};

/* The callee's inputs, as a transition holds them, given the values of the arguments. */
static void bind_arguments(const Frame *self, const State *state, const Call *call,
                           const Form *values, State *arguments)
{
    Analysis *analysis = self->session->analysis;
    const Function *callee = call->callee;
    arguments->facts = state->facts;
    arguments->count = 0;
    bool is_passed = call->node->kind == NODE_CALL && !(call->is_opaque && call->is_indirect);
    for (uint32_t i = 0; is_passed && i < MIN(callee->parameter_count, call->node->count - 1);
         i++) {
        const Symbol *parameter = callee->variables->pdata[i];
        Form value = convert(state, values[i], parameter->type, range_of_type(parameter->type));
        state_set(arguments,
                  (Slot){atoms_parameter(analysis->atoms, parameter), SLOT_VALUE, 0, value});
    }
}

static const Effect *effect_of(const Session *session, const Function *function)
{
    const Trace *trace = g_hash_table_lookup(session->analysis->traces, function);
    if (!trace || !trace->dependents)
        return NULL;
    g_hash_table_add(trace->dependents, (void *)session->function);
    return &trace->effect;
}

static const Atom *home_in_caller(const Analysis *analysis, const State *arguments,
                                  const Effect *effect)
{
    if (!effect || !effect->home)
        return NULL;
    Form object = analysis_substitute(analysis, arguments, form_of(effect->home));
    return form_atom(&object);
}

static void record_transition(const Frame *self, const State *state, const Call *call,
                              const Form *values)
{
    Session *session = self->session;
    const Analysis *analysis = session->analysis;
    if (self->caller || !g_hash_table_contains(analysis->members, call->callee))
        return;
    State arguments;
    bind_arguments(self, state, call, values, &arguments);
    const Atom *object = home_in_caller(analysis, &arguments, effect_of(session, call->callee));
    /* A cleanup function runs later, when the counter may be anything. */
    if (object && call->node->kind == NODE_CALL)
        state_set(&arguments, (Slot){analysis->counter_atom, SLOT_MEMORY, 0,
                                     storage_read(self, state, object)});
    StateSet *ways = g_hash_table_lookup(session->arguments, call);
    if (!ways)
        g_hash_table_insert(session->arguments, (void *)call, ways = g_new0(StateSet, 1));
    state_set_add(ways, &arguments, session->room);
}

static bool works_on_own_copy(const Analysis *analysis, const Function *callee, const Atom *home)
{
    while (home && home->kind == ATOM_PART)
        home = home->base;
    return home && home->kind == ATOM_PARAMETER &&
           storage_is_record(program_profile(analysis->program, callee), home->entity);
}

static bool depends_on_sign(const Effect *effect)
{
    const Interval *first = NULL;
    for (Sign sign = 0; sign < SIGN_COUNT; sign++) {
        const Interval *change = &effect->change[sign];
        if (!effect->can_return[sign])
            continue;
        if (first && (first->low != change->low || first->high != change->high))
            return true;
        first = change;
    }
    return false;
}

static void apply_effect(Frame *self, const State *state, const Call *call, const Form *values)
{
    const Analysis *analysis = self->session->analysis;
    const Effect *effect = effect_of(self->session, call->callee);
    State after;
    bind_arguments(self, state, call, values, &after);
    const Atom *object = home_in_caller(analysis, &after, effect);
    bool is_copy = works_on_own_copy(analysis, call->callee, effect->home);
    for (Sign sign = 0; sign < SIGN_COUNT; sign++) {
        if (!effect->can_return[sign])
            continue;
        Interval change = effect->change[sign];
        if (call->is_opaque) /* it may run any number of times */
            change = interval_repeated(change);
        state_copy(&after, state);
        if (!is_copy)
            storage_add(self, &after, object, change);
        if (!call->is_opaque && depends_on_sign(effect))
            give_value(self, &after, call->node, form_between(values_with_sign(sign)));
        pass_on(self, &after);
    }
}

static bool mentions_counter(const Analysis *analysis, const Function *function)
{
    return analysis->counter && profile_uses(program_profile(analysis->program, function),
                                             analysis->counter->entity, USE_READ | USE_WRITE);
}

static bool is_worth_entering(const Frame *self, const Call *call, const Form *values)
{
    const Analysis *analysis = self->session->analysis;
    const Function *callee = call->callee;
    size_t size = program_profile(analysis->program, callee)->size;
    if (call->is_opaque || self->level >= HELPER_MAX_LEVEL || size > HELPER_MAX_SIZE ||
        !g_hash_table_contains(analysis->reach->functions, callee))
        return false;
    for (const Frame *frame = self; frame; frame = frame->caller)
        if (frame->function == callee)
            return false;
    if (mentions_counter(analysis, callee))
        return true;
    if (g_hash_table_contains(analysis->members, callee))
        return false;
    for (uint32_t i = 0; i + 1 < call->node->count; i++)
        if (form_has_input(&values[i]) &&
            (values[i].count > 1 || !values[i].terms->atom->is_pointer))
            return true;
    FOR_EACH_CALL(inner, program_calls_from(analysis->program, callee))
    if (mentions_counter(analysis, inner->callee))
        return true;
    bool may_set_flag = program_profile(analysis->program, callee)->targets->len > 0;
    return size <= (may_set_flag ? SETTER_MAX_SIZE : GETTER_MAX_SIZE);
}

static void enter_helper(Frame *self, const State *state, const Call *call, const Form *values)
{
    const Function *callee = call->callee;
    Frame helper = {.session = self->session,
                    .caller = self,
                    .level = self->level + 1,
                    .function = callee,
                    .profile = program_profile(self->session->analysis->program, callee)};
    State inside;
    state_copy(&inside, state);
    for (uint32_t i = 0; i < MIN(callee->parameter_count, call->node->count - 1); i++)
        storage_set_variable(&helper, &inside, callee->variables->pdata[i], values[i]);
    StateSet exits = run_body(&helper, &inside);
    for (unsigned i = 0; i < exits.count; i++) {
        State *after = exits.states[i];
        const Form *returned = state_find(after, callee);
        Form result = returned ? *returned : form_between(ANY_NUMBER);
        for (unsigned j = after->count; j-- > 0;)
            if (after->slots[j].level == helper.level)
                state_forget(after, after->slots[j].key);
        give_value(self, after, call->node, result);
        pass_on(self, after);
    }
    state_set_clear(&exits);
}

bool run_callees(Frame *self, State *state, const Node *node, const Form *values)
{
    const GPtrArray *calls = g_hash_table_lookup(self->profile->sites, node);
    if (!calls)
        return true;
    bool goes_on = false;
    FOR_EACH (Call, call, calls) {
        record_transition(self, state, call, values);
        /* A pointer may also hold a function that was not traced. */
        goes_on |= call->is_indirect || call->is_opaque;
        if (node->kind == NODE_CALL &&
            program_never_returns(self->session->analysis->program, self->function, node))
            continue;
        if (calls->len == 1 && is_worth_entering(self, call, values)) {
            enter_helper(self, state, call, values);
            continue;
        }
        storage_forget_flags(state, NULL);
        if (effect_of(self->session, call->callee))
            apply_effect(self, state, call, values);
        else
            goes_on = true;
    }
    return goes_on;
}

/* An assertion is gone from release builds, and an assumption is never checked, so neither stops
 * anything. After other code, such as a trap, __builtin_unreachable only states a fact. */
static bool is_empty_threat(const Step *call)
{
    if (syntax_calls_any(call->node, "__assert_fail __assert __assert_func __assert_rtn _assert"))
        return true;
    const Step *name = call->predecessors[0];
    return syntax_calls_any(call->node, "__builtin_unreachable") &&
           name->predecessors[0]->kind == STEP_JOIN;
}

bool run_call(Frame *self, State *state, const Node *node)
{
    g_autofree Form *values = g_new(Form, node->count);
    for (uint32_t i = 1; i < node->count; i++)
        values[i - 1] = take_value(state, node->children[i]);
    take_value(state, node); /* what an earlier round of a loop left */
    if (node->count > 1 && syntax_calls_any(node, "__builtin_expect likely unlikely") &&
        !g_hash_table_contains(self->profile->sites, node)) {
        give_value(self, state, node, values[0]);
        return true;
    }
    if (self->step->successor_count == 0 && is_empty_threat(self->step)) {
        wait_at(self, self->profile->flow->steps->pdata[self->step->index + 1], state);
        return false;
    }
    if (syntax_overwrites(node))
        storage_overwrite(self, state, form_atom(&values[0]),
                          syntax_uncast(node->children[1])->type->target);
    if (syntax_calls_any(node, "setjmp _setjmp sigsetjmp __sigsetjmp __builtin_setjmp"))
        state->count = 0;
    return run_callees(self, state, node, values) &&
           !program_never_returns(self->session->analysis->program, self->function, node);
}
