/* Abstract interpretation of a cycle's functions. It yields, for each recursive call, what the
 * callee's inputs are in terms of the caller's, and what must hold for the call to be made. Besides
 * parameters, one analysis follows at most one counter in memory. */
#ifndef TOOL_VERDICT_ANALYSIS_H
#define TOOL_VERDICT_ANALYSIS_H

#include "tool/verdict/program.h"
#include "tool/verdict/state.h"

/* A field, a global or an integer behind a pointer. */
typedef struct Counter {
    Entity entity;
    const Function *function;
    const Node *sample; /* a place in `function` that stores to it */
    GPtrArray *records; /* Entity: the records that hold it, and so overwrite it */
    unsigned rank;      /* how likely it is to be a guard */
} Counter;

/* Counter: those worth following for `cycle`, the likeliest first. */
GPtrArray *counters_find(Arena *arena, const Reach *reach, const Cycle *cycle);

/* One way to make a call. Its `call` lets cycles_find work on transitions. */
typedef struct Transition {
    Call call;
    const Call *original;
    const State *state; /* has a slot for each input Atom of the callee that is known */
} Transition;

/* A comparison of a function's inputs, which may be a guard. */
typedef struct Test {
    const Function *owner; /* of `node`: the function itself, or a helper */
    const Node *node;
    Form difference; /* of the two sides */
} Test;

typedef enum Sign { SIGN_NEGATIVE, SIGN_ZERO, SIGN_POSITIVE, SIGN_COUNT } Sign;

/* What a call does to the counter, by the sign of its result: error paths often skip the step
 * back, and callers then give up too. */
typedef struct Effect {
    const Atom *home; /* the object whose counter the function works on; NULL if none is known */
    bool can_return[SIGN_COUNT];
    Interval change[SIGN_COUNT];
    unsigned revisions;
} Effect;

typedef struct Trace {
    GPtrArray *transitions; /* Transition: its calls of members */
    GArray *tests;          /* Test */
    bool has_run;           /* else the two lists are yet to be filled */
    Effect effect;
    /* The set of functions whose runs used `effect`; NULL if no call of it changes the counter. */
    GHashTable *dependents;
    guint order; /* among the traces, as they were made */
} Trace;

typedef struct Analysis {
    Arena *arena;
    Program *program;
    const Reach *reach;
    Atoms *atoms;
    GHashTable *members;    /* a set */
    const Counter *counter; /* may be NULL */
    const Atom *counter_atom;
    GHashTable *traces; /* Function to Trace */
} Analysis;

/* `counter` may be NULL. Returns NULL if there is one and the cycle never tests it. */
Analysis *analysis_run(Arena *arena, const Reach *reach, const Cycle *cycle,
                       const Counter *counter);

/* `function` need not be a member. */
const Trace *analysis_trace(Analysis *self, const Function *function);

/* `form`, over a callee's inputs, in terms of the caller's. `arguments` is a transition's state. */
Form analysis_substitute(const Analysis *self, const State *arguments, Form form);

#endif
