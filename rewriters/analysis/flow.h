/* A function's control-flow graph, one step per event.
 *
 * Every evaluated expression has a step, after the steps of its operands, left to right. So has
 * every NODE_VARIABLE (after its initializer), NODE_RETURN (after its value), NODE_LABEL and
 * NODE_ASM. A branch on a constant keeps both edges unless the constant is a plain literal, since
 * a macro's value may differ in another configuration. A call to a noreturn function has no
 * successor. The !, &&, || and parentheses at the top of a condition are edges and have no step;
 * nor have the values of case labels. The graph relies on tree shape alone, so it serves edited
 * trees too. */
#ifndef REWRITERS_ANALYSIS_FLOW_H
#define REWRITERS_ANALYSIS_FLOW_H

#include "rewriters/model/unit.h"

typedef enum StepKind {
    STEP_JOIN,  /* nothing happens: the entry, the exit, the head of a loop */
    STEP_NODE,  /* `node` takes effect */
    STEP_TRUE,  /* the condition `node` held; !, &&, || and parentheses are taken apart */
    STEP_FALSE, /* it did not */
} StepKind;

typedef struct Step Step;
struct Step {
    StepKind kind;
    Node *node;
    const Node
        *label;     /* of a join: the NODE_SWITCH that forks here, or the case that it leads to */
    uint32_t index; /* in Flow.steps */
    Step **successors, **predecessors;
    uint32_t successor_count, predecessor_count;
    bool is_reachable;
};

typedef struct Flow {
    GPtrArray *steps; /* Step, in source order */
    Step *entry;
    Step *end;           /* the closing brace; leads to `exit` */
    Step *exit;          /* after `end` and every return */
    GHashTable *step_of; /* Node to its STEP_NODE */
} Flow;

Flow *flow_build(Arena *arena, Node *body);

#endif
