/* Shapes are read off each member's control-flow graph; the cycle has the most general of them. */
#include "tool/graph/shape.h"

#include "rewriters/analysis/flow.h"

static bool hands_value_on(const Node *node)
{
    switch (node->kind) {
    case NODE_PARENTHESES:
    case NODE_CONDITIONAL:
    case NODE_SELECTION:
    case NODE_STATEMENT_EXPRESSION:
    case NODE_RETURN:
    case NODE_LABEL:
        return true;
    case NODE_CAST:
        return node->type->kind == TYPE_VOID || type_equals(node->type, node->children[0]->type);
    default:
        return node->op == OP_COMMA || node->op == OP_EXTENSION;
    }
}

static bool is_tail_call(const Flow *flow, const Step *step)
{
    /* The count ends the walk in an empty endless loop. */
    for (guint taken = 0; step->successor_count == 1 && taken < flow->steps->len; taken++) {
        step = step->successors[0];
        if (step->kind != STEP_JOIN && !(step->kind == STEP_NODE && hands_value_on(step->node)))
            return false;
    }
    return step->successor_count == 0;
}

static bool is_nested(const Node *call, GHashTable *sites)
{
    for (const Node *node = call->parent; node && node_is_expression(node); node = node->parent)
        if (g_hash_table_contains(sites, node))
            return true;
    return false;
}

/* Whether a call can follow one of `pending`, which is used up. */
static bool leads_to_call(const Flow *flow, GPtrArray *pending, GHashTable *sites)
{
    g_autofree bool *is_seen = g_new0(bool, flow->steps->len);
    FOR_EACH (Step, step, pending) {
        for (uint32_t i = 0; i < step->successor_count; i++) {
            Step *next = step->successors[i];
            if (next->kind == STEP_NODE && g_hash_table_contains(sites, next->node))
                return true;
            if (!is_seen[next->index])
                g_ptr_array_add(pending, next);
            is_seen[next->index] = true;
        }
    }
    return false;
}

static Shape shape_of_member(const Function *member, GHashTable *sites)
{
    g_autoptr(Arena) arena = arena_new();
    const Flow *flow = flow_build(arena, member->body);
    GPtrArray *calls = arena_list(arena);
    Shape shape = SHAPE_TAIL;
    FOR_EACH (Step, step, flow->steps) {
        const Call *call = step->kind == STEP_NODE ? g_hash_table_lookup(sites, step->node) : NULL;
        if (!call)
            continue;
        if (call->is_opaque || !is_tail_call(flow, step))
            shape = SHAPE_LINEAR;
        g_ptr_array_add(calls, step);
    }
    return leads_to_call(flow, calls, sites) ? SHAPE_TREE : shape;
}

Shape shape_of(const Cycle *cycle)
{
    g_autoptr(GHashTable) sites = g_hash_table_new(NULL, NULL);
    FOR_EACH (Call, call, cycle->calls)
        g_hash_table_insert(sites, (void *)call->node, call);
    FOR_EACH (Call, call, cycle->calls)
        if (is_nested(call->node, sites))
            return SHAPE_NESTED;
    Shape shape = SHAPE_TAIL;
    for (guint i = 0; i < cycle->members->len && shape < SHAPE_TREE; i++) {
        Shape own = shape_of_member(cycle->members->pdata[i], sites);
        shape = MAX(shape, own);
    }
    return shape;
}

const char *shape_name(Shape self)
{
    static const char *const names[] = {"tail", "linear", "tree", "nested"};
    return names[self];
}
