/* Searches backwards from the call. Few functions compare a pointer with a function, and only those
 * get a flow graph. */
#include "tool/graph/comparisons.h"

#include "rewriters/analysis/flow.h"

typedef struct Caller {
    GHashTable *compared; /* the set of the names of the functions that it compares with */
    const Flow *flow;
} Caller;

struct Comparisons {
    Arena *arena;
    GHashTable *callers; /* Function to Caller */
};

Comparisons *comparisons_new(Arena *arena)
{
    Comparisons *self = ARENA_NEW(arena, Comparisons, 1);
    *self = (Comparisons){arena, arena_map_by_address(arena)};
    return self;
}

/* Without the casts, `*` and `&` that make no difference to a function. */
static const Node *bare(const Node *node)
{
    while (node->kind == NODE_PARENTHESES || node->kind == NODE_CAST ||
           (node->kind == NODE_UNARY && (node->op == OP_ADDRESS || node->op == OP_DEREFERENCE)))
        node = node->children[0];
    return node;
}

static const char *function_name(const Node *node)
{
    node = bare(node);
    return node->kind == NODE_NAME && node->symbol && node->symbol->kind == SYMBOL_FUNCTION
               ? node->name
               : NULL;
}

static bool is_equality(const Node *node)
{
    return node->op == OP_EQUAL || node->op == OP_NOT_EQUAL;
}

static Caller *caller_of(Comparisons *self, const Function *function)
{
    Caller *caller = g_hash_table_lookup(self->callers, function);
    if (caller)
        return caller;
    caller = ARENA_NEW(self->arena, Caller, 1);
    caller->compared = arena_map_by_name(self->arena);
    g_hash_table_insert(self->callers, (void *)function, caller);
    FOR_EACH_NODE (node, function->body)
        for (uint32_t side = 0; is_equality(node) && side < 2; side++)
            if (function_name(node->children[side]))
                g_hash_table_add(caller->compared, (void *)function_name(node->children[side]));
    return caller;
}

/* Whether both are the same variable, or the same fields of it. */
static bool is_same_place(const Node *a, const Node *b)
{
    for (; a->kind == NODE_MEMBER && b->kind == NODE_MEMBER && g_str_equal(a->name, b->name);
         a = node_unwrap(a->children[0]))
        b = node_unwrap(b->children[0]);
    return a->kind == NODE_NAME && b->kind == NODE_NAME && a->symbol == b->symbol;
}

static bool finds_other(const Step *step, const Node *pointer, const Function *target)
{
    if (step->kind != STEP_TRUE && step->kind != STEP_FALSE)
        return false;
    const Node *test = step->node;
    if (test->op != (step->kind == STEP_TRUE ? OP_NOT_EQUAL : OP_EQUAL))
        return false;
    for (uint32_t side = 0; side < 2; side++)
        if (g_strcmp0(function_name(test->children[side]), target->name) == 0 &&
            is_same_place(bare(test->children[!side]), pointer))
            return true;
    return false;
}

/* The variable or field that `step` gives a value, or NULL. */
static const Symbol *stored_by(const Step *step)
{
    if (step->kind != STEP_NODE)
        return NULL;
    if (step->node->kind == NODE_VARIABLE)
        return step->node->symbol;
    return node_is_store(step->node) ? bare(step->node->children[0])->symbol : NULL;
}

static bool may_change(const Step *step, const Node *pointer)
{
    FOR_EACH_NODE (part, pointer)
        if (part->symbol && part->symbol == stored_by(step))
            return true;
    return step->kind == STEP_NODE && step->node->kind == NODE_CALL &&
           !symbol_is_local(pointer->symbol);
}

typedef struct Search {
    const Flow *flow;
    const Node *pointer;
    const Function *target;
    GHashTable *seen;
    GPtrArray *reached; /* Step */
} Search;

static void reach(Search *self, Step *step)
{
    if (!finds_other(step, self->pointer, self->target) && g_hash_table_add(self->seen, step))
        g_ptr_array_add(self->reached, step);
}

static const Node *stored_value(const Step *store)
{
    const Node *node = store->node;
    bool is_plain = node->kind == NODE_ASSIGNMENT && node->op == OP_NONE;
    return node->kind == NODE_VARIABLE ? bare(node->children[0])
           : is_plain                  ? bare(node->children[1])
                                       : node;
}

/* A field of a local type holds only what this function stores in it, or in a namesake that
 * overlays it. */
static bool may_store(const Flow *flow, const Step *store, int64_t state)
{
    const Node *value = stored_value(store);
    if (value->has_value)
        return value->value == state;
    const Type *owner = value->kind == NODE_MEMBER ? value->children[0]->type : NULL;
    if (!owner || !(owner->is_local || (owner->target && owner->target->is_local)))
        return true;
    FOR_EACH (Step, step, flow->steps)
        if (stored_by(step) && g_str_equal(stored_by(step)->name, value->name) &&
            (!stored_value(step)->has_value || stored_value(step)->value == state))
            return true;
    return false;
}

static bool leads_to(Step *step, const Step *goal)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_ptr_array_add(reached, step);
    FOR_EACH (Step, next, reached)
        for (uint32_t i = 0; i < next->successor_count; i++)
            if (g_hash_table_add(seen, next->successors[i]))
                g_ptr_array_add(reached, next->successors[i]);
    return g_hash_table_contains(seen, goal);
}

static bool keeps_pointer_until(const Search *self, Step *store, const Step *fork)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_ptr_array_add(reached, store);
    FOR_EACH (Step, step, reached) {
        if (may_change(step, self->pointer) && leads_to(step, fork))
            return false;
        for (uint32_t i = 0; step != fork && i < step->successor_count; i++)
            if (!g_ptr_array_find(reached, step->successors[i], NULL))
                g_ptr_array_add(reached, step->successors[i]);
    }
    return true;
}

/* In a state machine, `next = STATE; break;` is a jump to `case STATE`. Returns false if `fork` and
 * `label` are not of that kind. */
static bool follow_state(Search *self, const Step *fork, const Step *label)
{
    if (!fork->label || fork->label->kind != NODE_SWITCH || !label->label ||
        label->label->kind != NODE_CASE)
        return false;
    const Symbol *variable = bare(fork->label->children[0])->symbol;
    const Node *state = label->label->children[0];
    if (!variable || variable->kind != SYMBOL_AUTOMATIC || !state->has_value)
        return false;
    FOR_EACH (Step, step, self->flow->steps) {
        if (stored_by(step) != variable || !may_store(self->flow, step, state->value))
            continue;
        if (!keeps_pointer_until(self, step, fork))
            return false;
        reach(self, step);
    }
    return true;
}

bool comparisons_rule_out(Comparisons *self, const Function *caller, const Node *call,
                          const Function *target)
{
    Caller *known = caller_of(self, caller);
    if (!g_hash_table_contains(known->compared, target->name))
        return false;
    if (!known->flow)
        known->flow = flow_build(self->arena, caller->body);
    Step *start = g_hash_table_lookup(known->flow->step_of, call);
    if (!start)
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    Search search = {known->flow, bare(call->children[0]), target, seen, reached};
    g_ptr_array_add(reached, start);
    FOR_EACH (Step, step, reached) {
        if (step == known->flow->entry || (step_index > 0 && may_change(step, search.pointer)))
            return false;
        for (uint32_t i = 0; i < step->predecessor_count; i++)
            if (!follow_state(&search, step->predecessors[i], step))
                reach(&search, step->predecessors[i]);
    }
    return true;
}
