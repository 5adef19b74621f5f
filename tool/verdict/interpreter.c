/* Runs a function's flow graph over sets of states, earliest step first. A run that uses up its
 * fuel concludes nothing. */
#include "tool/verdict/interpreter.h"

#include "tool/verdict/syntax.h"

enum {
    LARGE_FUNCTION_SIZE = 1200,
    ROOM_IN_LARGE_FUNCTION = 3,
    FUEL_PER_NODE = 200,
    FUEL_AT_LEAST = 20000,
};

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

/* The bits of `~constant` in `x & ~constant`, which as an unsigned number is too large to hold. */
static bool is_cleared_mask(const Node *node, double *bits)
{
    const Node *inner = node_unwrap(node);
    return node->parent->op == OP_BIT_AND && inner->op == OP_COMPLEMENT &&
           syntax_constant(inner->children[0], bits);
}

Form take_value(State *state, const Node *node)
{
    double cleared;
    if (is_cleared_mask(node, &cleared))
        return form_constant(-cleared - 1);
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

void wait_at(Frame *self, const Step *step, const State *state)
{
    if (state_set_add(&self->waiting[step->index], state, self->session->room))
        self->earliest = MIN(self->earliest, step->index);
}

void pass_on(Frame *self, const State *state)
{
    for (uint32_t i = 0; i < self->step->successor_count; i++)
        wait_at(self, self->step->successors[i], state);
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
        value = form_between(values_with_sign(SIGN_POSITIVE));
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

StateSet run_body(Frame *self, const State *entry)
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
        if (is_certain && !facts_assume_within(&facts, *result, values_with_sign(sign)))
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
    trace->has_run = true;
    for (Sign sign = 0; session.fuel == 0 && sign < SIGN_COUNT; sign++) {
        session.effect.can_return[sign] = true;
        session.effect.change[sign] = ANY_NUMBER;
    }
    return session.effect;
}
