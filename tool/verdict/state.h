/* What is known at one step of a function, along some of the paths that lead there. */
#ifndef TOOL_VERDICT_STATE_H
#define TOOL_VERDICT_STATE_H

#include "tool/verdict/facts.h"

/* In the order in which they are given up when room runs out. */
typedef enum SlotKind {
    SLOT_FLAG,     /* the Atom of a field or global that has just been set to a constant */
    SLOT_VARIABLE, /* the key is a Symbol */
    SLOT_VALUE,    /* a Node whose value is not used yet; in a transition, the callee's Atom */
    SLOT_MEMORY,   /* the Atom of an object, for the counter in it */
} SlotKind;

typedef struct Slot {
    const void *key;
    SlotKind kind;
    unsigned level; /* how many helpers deep it was made */
    Form value;
} Slot;

enum { STATE_CAPACITY = 24 };

/* Nothing is known of what has no slot. */
typedef struct State {
    Facts facts;
    unsigned count;
    Slot slots[STATE_CAPACITY];
} State;

void state_copy(State *self, const State *other);
const Form *state_find(const State *self, const void *key);
void state_set(State *self, Slot slot);
void state_forget(State *self, const void *key);

/* A few states that together cover every state added. Paths are told apart while there is room,
 * which keeps the result of a helper tied to what the helper did. */
enum { STATE_SET_CAPACITY = 8 };

typedef struct StateSet {
    unsigned count, additions;
    State *states[STATE_SET_CAPACITY + 1];
    bool is_fresh[STATE_SET_CAPACITY + 1]; /* set when a state is added or grows */
} StateSet;

/* Keeps at most `room` states. Returns false if `state` was covered already. */
bool state_set_add(StateSet *self, const State *state, unsigned room);
void state_set_clear(StateSet *self);

#endif
