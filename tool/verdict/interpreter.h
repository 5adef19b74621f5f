/* The parts of the abstract interpreter: control flow in interpreter.c, calls in calls.c,
 * arithmetic in operators.c, variables and memory in storage.c. A step takes its operands' values
 * out of a state and passes on any number of states with its own value in them. */
#ifndef TOOL_VERDICT_INTERPRETER_H
#define TOOL_VERDICT_INTERPRETER_H

#include "tool/verdict/analysis.h"

/* Fills in the transitions and tests of `trace`. Returns the function's effect, given those that
 * the analysis has found so far. */
Effect interpret(Analysis *analysis, const Function *function, Trace *trace);

/* What one run of `interpret` shares with the helpers that it steps into. */
typedef struct Session {
    Analysis *analysis;
    const Function *function;
    Trace *trace;
    Effect effect;
    GHashTable *arguments; /* Call to the StateSet of its transitions */
    size_t fuel;           /* steps left; with none, the run starts again or gives up */
    unsigned room;         /* for states at one step */
} Session;

/* One function's body being run. */
typedef struct Frame Frame;
struct Frame {
    Session *session;
    const Frame *caller; /* NULL unless this is a helper */
    unsigned level;
    const Function *function;
    const Profile *profile;
    const Step *step;
    StateSet *waiting; /* per step */
    uint32_t earliest; /* no step before it has a fresh state */
};

/* Removes the value of `node` from the state and returns it. */
Form take_value(State *state, const Node *node);

/* Puts the value of `node` into the state. */
void give_value(const Frame *self, State *state, const Node *node, Form value);

/* Sends a copy of `state` to the steps after the current one. */
void pass_on(Frame *self, const State *state);

void wait_at(Frame *self, const Step *step, const State *state);

/* Returns the states at the exit, for the caller to clear. */
StateSet run_body(Frame *self, const State *entry);

static inline Interval values_with_sign(Sign sign)
{
    const Interval values[SIGN_COUNT] = {{-INFINITY, -1}, {0, 0}, {1, INFINITY}};
    return values[sign];
}

/* calls.c. A run_ function that returns a bool may fork: it passes on other states itself, and
 * returns whether `state` goes on too. */
bool run_call(Frame *self, State *state, const Node *node);
bool run_callees(Frame *self, State *state, const Node *node, const Form *values);

/* operators.c */
Form convert(const State *state, Form value, const Type *type, Interval range);
Form compute(const Frame *self, const State *state, Operator op, Form left, Form right);
bool run_binary(Frame *self, State *state, const Node *node);
bool run_negation(Frame *self, State *state, const Node *node);
bool run_short_circuit(Frame *self, State *state, const Node *node);
bool assume_truth(const Frame *self, State *state, const Node *node, Form value, bool holds);

/* storage.c */
void storage_enter(const Frame *self, State *state);
bool storage_is_record(const Profile *profile, const Symbol *variable);
void storage_set_variable(const Frame *self, State *state, const Symbol *variable, Form value);
void run_lvalue(const Frame *self, State *state, const Node *node);
void run_store(const Frame *self, State *state, const Node *node);
void run_declaration(const Frame *self, State *state, const Node *node);

/* The counter of `object`, which may be NULL for an unknown one. */
Form storage_read(const Frame *self, const State *state, const Atom *object);

/* The counter of the function's own object, at its return. */
Form storage_own_counter(const Frame *self, const State *state);

/* Adds `change` to the counter of `object`, and perhaps to that of any other. */
void storage_add(const Frame *self, State *state, const Atom *object, Interval change);

/* Forgets what was stored in the field or global `entity`; with NULL, in any. */
void storage_forget_flags(State *state, Entity entity);

/* Forgets the counters that a store of a whole `type`, which may be NULL, to `object` hits. */
void storage_overwrite(const Frame *self, State *state, const Atom *object, const Type *type);

#endif
