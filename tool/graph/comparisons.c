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

static bool may_change(const Step *step, const Node *pointer)
{
    if (step->kind != STEP_NODE)
        return false;
    const Node *node = step->node;
    const Symbol *changed = node_is_store(node)           ? bare(node->children[0])->symbol
                            : node->kind == NODE_VARIABLE ? node->symbol
                                                          : NULL;
    FOR_EACH_NODE (part, pointer)
        if (changed && part->symbol == changed)
            return true;
    return node->kind == NODE_CALL && !symbol_is_local(pointer->symbol);
}

bool comparisons_rule_out(Comparisons *self, const Function *caller, const Node *call,
                          const Function *target)
{
    Caller *known = caller_of(self, caller);
    if (!g_hash_table_contains(known->compared, target->name))
        return false;
    if (!known->flow)
        known->flow = flow_build(self->arena, caller->body);
    const Node *pointer = bare(call->children[0]);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_ptr_array_add(reached, g_hash_table_lookup(known->flow->step_of, call));
    FOR_EACH (Step, step, reached) {
        for (uint32_t i = 0; i < step->predecessor_count; i++) {
            Step *before = step->predecessors[i];
            if (before == known->flow->entry || may_change(before, pointer))
                return false;
            if (!finds_other(before, pointer, target) && g_hash_table_add(seen, before))
                g_ptr_array_add(reached, before);
        }
    }
    return reached->pdata[0] != NULL;
}
