/* Runs a function's flow graph over sets of states, earliest step first. Small helpers are stepped
 * into, so that a guard inside one counts for its caller; any other call applies the callee's
 * effect on the counter. A run that uses up its fuel concludes nothing. */
#include "tool/verdict/interpreter.h"

#include "tool/verdict/syntax.h"

enum {
    HELPER_MAX_LEVEL = 3,
    HELPER_MAX_SIZE = 200, /* nodes */
    GETTER_MAX_SIZE = 24,
    LARGE_FUNCTION_SIZE = 1200,
    ROOM_IN_LARGE_FUNCTION = 3,
    FUEL_PER_NODE = 200,
    FUEL_AT_LEAST = 20000,
};

static const Interval values_by_sign[SIGN_COUNT] = {{-INFINITY, -1}, {0, 0}, {1, INFINITY}};

static bool is_short_circuit(const Node *node)
{
    return node && node->kind == NODE_BINARY && (node->op == OP_AND || node->op == OP_OR);
}

/* An operand that gives its value to the whole leaves it in one place, whichever operand it is. */
static const void *value_key(const Node *node)
{
    const Node *parent = node->parent;
    return parent && parent->kind == NODE_CONDITIONAL && node->position > 0 ? parent->children[2]
                                                                            : node;
}

Form take_value(State *state, const Node *node)
{
    const Form *found = state_find(state, value_key(node));
    Form value = found ? *found : form_between(ANY_NUMBER);
    if (!found && value_key(node) == node && node->parent->kind != NODE_CONDITIONAL)
        value.rest = range_of_type(node->converted ? node->converted : node->type);
    state_forget(state, value_key(node));
    return value;
}

static bool is_last_of_statement_expression(const Node *statement)
{
    const Node *block = statement->parent;
    return statement->position + 1 == block->count && block->parent &&
           block->parent->kind == NODE_STATEMENT_EXPRESSION;
}

static bool is_discarded(const Node *node)
{
    const Node *parent = node->parent;
    if (parent->kind == NODE_EXPRESSION_STATEMENT)
        return !is_last_of_statement_expression(parent);
    return (parent->kind == NODE_FOR && node->position == 2) ||
           (parent->kind == NODE_CALL && node->position == 0);
}

void give_value(const Frame *self, State *state, const Node *node, Form value)
{
    bool is_address = syntax_is_target(node) || syntax_is_addressed(node);
    if (!is_address && node->kind != NODE_ELEMENT) {
        value = convert(state, value, node->type, range_of_type(node->type));
        value = convert(state, value, node->converted, range_of_type(node->converted));
    }
    bool says_nothing =
        value.count == 0 && isinf(value.rest.high) && (isinf(value.rest.low) || !value.rest.low);
    if (says_nothing || is_discarded(node))
        state_forget(state, value_key(node));
    else
        state_set(state, (Slot){value_key(node), SLOT_VALUE, self->level, value});
}

static void wait_at(Frame *self, const Step *step, const State *state)
{
    if (state_set_add(&self->waiting[step->index], state, self->session->room))
        self->earliest = MIN(self->earliest, step->index);
}

void pass_on(Frame *self, const State *state)
{
    for (uint32_t i = 0; i < self->step->successor_count; i++)
        wait_at(self, self->step->successors[i], state);
}

static StateSet run_body(Frame *self, const State *entry);

/* The callee's inputs, as a transition holds them. Takes the arguments from `values`. */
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
            change = (Interval){change.low < 0 ? -INFINITY : 0, change.high > 0 ? INFINITY : 0};
        state_copy(&after, state);
        if (!is_copy)
            storage_add(self, &after, object, change);
        if (!call->is_opaque && depends_on_sign(effect))
            give_value(self, &after, call->node, form_between(values_by_sign[sign]));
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
    return size <= GETTER_MAX_SIZE;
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

/* Returns whether `state` goes on as it is. */
static bool run_callees(Frame *self, State *state, const Node *node, const Form *values)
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
        if (calls->len == 1 && is_worth_entering(self, call, values))
            enter_helper(self, state, call, values);
        else if (effect_of(self->session, call->callee))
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

static bool run_call(Frame *self, State *state, const Node *node)
{
    g_autofree Form *values = g_new(Form, node->count);
    for (uint32_t i = 1; i < node->count; i++)
        values[i - 1] = take_value(state, node->children[i]);
    state_forget(state, value_key(node));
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

static bool run_unary(Frame *self, State *state, const Node *node)
{
    if (node->op == OP_NOT)
        return run_negation(self, state, node);
    Form value = take_value(state, node->children[0]);
    if (node->op == OP_NEGATE && range_of_type(node->type).low < 0)
        value = form_scale(value, -1);
    else if (node->op != OP_ADDRESS && node->op != OP_PLUS && node->op != OP_EXTENSION)
        value = form_between(ANY_NUMBER);
    give_value(self, state, node, value);
    return true;
}

/* The operand whose value `node` has, or NULL. */
static const Node *value_source(const Node *node)
{
    if (node->kind == NODE_PARENTHESES || node->kind == NODE_CAST || node->kind == NODE_ELEMENT)
        return node->children[0];
    if (node->kind == NODE_CONDITIONAL)
        return node->children[2];
    if (node->kind != NODE_STATEMENT_EXPRESSION)
        return NULL;
    const Node *last = node_child(node->children[0], node->children[0]->count - 1);
    return last && last->kind == NODE_EXPRESSION_STATEMENT ? last->children[0] : NULL;
}

static void run_other(Frame *self, State *state, const Node *node)
{
    const Node *source = value_source(node);
    Form value = source ? take_value(state, source) : form_between(ANY_NUMBER);
    double constant;
    if (node->has_value && syntax_constant(node, &constant))
        value = form_constant(constant);
    else if (node->kind == NODE_STRING)
        value = form_between(values_by_sign[SIGN_POSITIVE]);
    bool is_taken_later = node->kind == NODE_INITIALIZER_LIST &&
                          node->parent->kind == NODE_VARIABLE &&
                          symbol_is_local(node->parent->symbol) &&
                          storage_is_record(self->profile, node->parent->symbol);
    if (!is_taken_later)
        FOR_EACH_CHILD (child, node)
            state_forget(state, child);
    if (node_is_expression(node))
        give_value(self, state, node, value);
}

static bool run_node(Frame *self, State *state, const Node *node)
{
    if (node_is_store(node)) {
        run_store(self, state, node);
    } else if (node->kind == NODE_NAME || node->kind == NODE_MEMBER ||
               node->kind == NODE_SUBSCRIPT || node->op == OP_DEREFERENCE) {
        run_lvalue(self, state, node);
    } else if (node->kind == NODE_UNARY) {
        return run_unary(self, state, node);
    } else if (node->kind == NODE_BINARY) {
        return is_short_circuit(node) ? run_short_circuit(self, state, node)
                                      : run_binary(self, state, node);
    } else if (node->kind == NODE_CALL) {
        return run_call(self, state, node);
    } else if (node->kind == NODE_VARIABLE) {
        run_declaration(self, state, node);
        return run_callees(self, state, node, NULL);
    } else if (node->kind == NODE_RETURN) {
        const Type *type = self->function->result;
        Form value = take_value(state, node->children[0]);
        state_set(state, (Slot){self->function, SLOT_VALUE, self->level,
                                convert(state, value, type, range_of_type(type))});
    } else {
        run_other(self, state, node);
    }
    return true;
}

static bool run_branch(Frame *self, State *state, const Step *step)
{
    Form value = take_value(state, step->node);
    if (!assume_truth(self, state, step->node, value, step->kind == STEP_TRUE))
        return false;
    const Step *next = step->successors[0];
    if (next->kind == STEP_NODE && is_short_circuit(next->node))
        state_set(state, (Slot){next->node->children[1], SLOT_VALUE, self->level,
                                form_constant(next->node->op == OP_OR)});
    return true;
}

/* The one value that leads to `step`, if it is a plain case label. */
static bool case_value(const Step *step, double *value)
{
    const Node *label = step->label;
    return label && label->kind == NODE_CASE && label->children[1]->kind == NODE_EMPTY &&
           syntax_constant(label->children[0], value);
}

static void run_switch(Frame *self, State *state, const Step *fork)
{
    const Node *subject = fork->label->children[0];
    Form value = take_value(state, subject);
    bool is_typed = self->function->unit->is_typed; /* else a label may be under an #if */
    bool has_rest = true;
    State rest, chosen;
    state_copy(&rest, state);
    double constant;
    for (uint32_t i = 0; i < fork->successor_count; i++) {
        if (!case_value(fork->successors[i], &constant))
            continue;
        Form difference = form_shift(value, -constant);
        bool may_wrap = constant < 0 && range_of_type(subject->type).low == 0;
        state_copy(&chosen, state);
        if (may_wrap || assume_truth(self, &chosen, subject, difference, false))
            wait_at(self, fork->successors[i], &chosen);
        has_rest = has_rest && (!is_typed || facts_assume_nonzero(&rest.facts, difference));
    }
    for (uint32_t i = 0; has_rest && i < fork->successor_count; i++)
        if (!case_value(fork->successors[i], &constant))
            wait_at(self, fork->successors[i], &rest);
}

/* Follows `state` until it forks or meets other paths. */
static void run_from(Frame *self, const Step *step, State *state)
{
    for (; self->session->fuel > 0; step = step->successors[0]) {
        self->session->fuel--;
        self->step = step;
        if (step->label && step->label->kind == NODE_SWITCH) {
            run_switch(self, state, step);
            return;
        }
        if (step->kind != STEP_JOIN && !(step->kind == STEP_NODE ? run_node(self, state, step->node)
                                                                 : run_branch(self, state, step)))
            return;
        const Step *next = step->successor_count == 1 ? step->successors[0] : NULL;
        if (!next || next->predecessor_count > 1 || next == self->profile->flow->exit) {
            pass_on(self, state);
            return;
        }
    }
}

/* Returns the states at the exit, for the caller to clear. */
static StateSet run_body(Frame *self, const State *entry)
{
    const Flow *flow = program_flow(self->session->analysis->program, self->function);
    g_autofree StateSet *waiting = g_new0(StateSet, flow->steps->len);
    self->waiting = waiting;
    wait_at(self, flow->entry, entry);
    State state;
    while (self->earliest < flow->exit->index && self->session->fuel > 0) {
        StateSet *here = &waiting[self->earliest];
        unsigned fresh = 0;
        while (fresh < here->count && !here->is_fresh[fresh])
            fresh++;
        if (fresh == here->count) {
            self->earliest++;
            continue;
        }
        here->is_fresh[fresh] = false;
        state_copy(&state, here->states[fresh]);
        run_from(self, flow->steps->pdata[self->earliest], &state);
    }
    for (guint i = 0; i < flow->exit->index; i++)
        state_set_clear(&waiting[i]);
    self->waiting = NULL;
    return waiting[flow->exit->index];
}

static void note_exit(const Frame *self, const State *state)
{
    Effect *effect = &self->session->effect;
    const Form *result = state_find(state, self->function);
    Form entry = form_of(self->session->analysis->counter_atom);
    for (Sign sign = 0; sign < SIGN_COUNT; sign++) {
        Facts facts = state->facts;
        /* A sum that may have wrapped says nothing of the sign. */
        bool is_certain = result && (result->count == 0 || form_atom(result));
        if (is_certain && !facts_assume_within(&facts, *result, values_by_sign[sign]))
            continue;
        Interval change =
            facts_bound(&facts, form_add(storage_own_counter(self, state), -1, entry));
        effect->change[sign] =
            effect->can_return[sign] ? interval_hull(effect->change[sign], change) : change;
        effect->can_return[sign] = true;
    }
}

static void free_state_set(void *set)
{
    state_set_clear(set);
    g_free(set);
}

static void add_transition(const Session *session, const Call *call, const State *arguments)
{
    Arena *arena = session->analysis->arena;
    Transition *transition = ARENA_NEW(arena, Transition, 1);
    State *kept = ARENA_NEW(arena, State, 1);
    if (arguments)
        state_copy(kept, arguments);
    *transition = (Transition){*call, call, kept};
    g_ptr_array_add(session->trace->transitions, transition);
}

static void keep_transitions(const Session *session, const Flow *flow)
{
    g_ptr_array_set_size(session->trace->transitions, 0);
    FOR_EACH_CALL(call, program_calls_from(session->analysis->program, session->function))
    {
        if (!g_hash_table_contains(session->analysis->members, call->callee))
            continue;
        const StateSet *ways = g_hash_table_lookup(session->arguments, call);
        if (session->fuel == 0 || !g_hash_table_contains(flow->step_of, call->node))
            add_transition(session, call, NULL);
        else
            for (unsigned i = 0; ways && i < ways->count; i++)
                add_transition(session, call, ways->states[i]);
    }
}

static void run_session(Session *session)
{
    const Profile *profile = program_profile(session->analysis->program, session->function);
    session->fuel = FUEL_AT_LEAST + FUEL_PER_NODE * profile->size;
    session->room =
        profile->size > LARGE_FUNCTION_SIZE ? ROOM_IN_LARGE_FUNCTION : STATE_SET_CAPACITY;
    session->effect = (Effect){.home = session->effect.home};
    g_hash_table_remove_all(session->arguments);
    g_array_set_size(session->trace->tests, 0);

    Frame frame = {.session = session, .function = session->function, .profile = profile};
    State entry = {0};
    storage_enter(&frame, &entry);
    StateSet exits = run_body(&frame, &entry);
    for (unsigned i = 0; session->analysis->counter && i < exits.count; i++)
        note_exit(&frame, exits.states[i]);
    state_set_clear(&exits);
}

Effect interpret(Analysis *analysis, const Function *function, Trace *trace)
{
    g_autoptr(GHashTable) arguments = g_hash_table_new_full(NULL, NULL, NULL, free_state_set);
    Session session = {.analysis = analysis,
                       .function = function,
                       .trace = trace,
                       .effect.home = trace->effect.home,
                       .arguments = arguments};
    run_session(&session);
    if (session.effect.home != trace->effect.home)
        run_session(&session);
    keep_transitions(&session, program_flow(analysis->program, function));
    for (Sign sign = 0; session.fuel == 0 && sign < SIGN_COUNT; sign++) {
        session.effect.can_return[sign] = true;
        session.effect.change[sign] = ANY_NUMBER;
    }
    return session.effect;
}
