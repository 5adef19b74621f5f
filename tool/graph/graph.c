/* Collects the calls of every function and finds the cycles among them.
 *
 * A helper such as `apply(callback)` calls whatever any caller passes it, so its edges would tie
 * unrelated callers into a cycle. Such an edge counts only if the callback leads back to a caller
 * that passes it, in a graph where callers call their callbacks themselves. */
#include "tool/graph/graph.h"

#include "tool/graph/pointers.h"

typedef struct Builder {
    Arena *arena;
    Graph *graph;
    GHashTable *declared; /* may be NULL */
    GHashTable *resolved; /* the set of indirect calls, as Node, that have a target */
} Builder;

static Call *copy_call(Arena *arena, Call call)
{
    Call *copy = ARENA_NEW(arena, Call, 1);
    *copy = call;
    return copy;
}

static void add_calls(Builder *self, Call call, const Definition *targets)
{
    for (; targets; targets = targets->next) {
        call.callee = targets->function;
        g_ptr_array_add(self->graph->calls, copy_call(self->arena, call));
    }
}

static bool add_declared_calls(Builder *self, Call call, const char *name)
{
    const GPtrArray *targets =
        self->declared && name ? g_hash_table_lookup(self->declared, name) : NULL;
    call.is_indirect = true;
    if (targets)
        FOR_EACH (char, target, targets)
            add_calls(self, call, linker_named(self->graph->linker, target));
    return targets != NULL;
}

static void add_direct_calls(Builder *self, Call call, const Symbol *callee)
{
    Linker *linker = self->graph->linker;
    const Definition *targets = linker_resolve(linker, call.caller->unit, callee);
    call.is_opaque =
        !targets || call.node->kind != NODE_CALL || linker_is_ambiguous(linker, callee);
    if (targets)
        add_calls(self, call, targets);
    else
        add_declared_calls(self, call, callee->name);
}

static const char *pointer_name(const Node *call)
{
    const Node *pointer = call->children[0];
    while (!pointer->name && pointer->count)
        pointer = pointer->children[0];
    return pointer->name;
}

static void collect_calls(Builder *self, const Function *caller)
{
    bool calls_indirectly = false;
    for (const Node *node = caller->body; node; node = node_next_evaluated(node, caller->body)) {
        Call call = {.caller = caller, .node = node};
        if (node->kind == NODE_VARIABLE && node->symbol->cleanup) {
            add_direct_calls(self, call, node->symbol->cleanup);
        } else if (node->kind == NODE_CALL && node_callee(node)) {
            add_direct_calls(self, call, node_callee(node));
        } else if (node->kind == NODE_CALL) {
            bool by_pointer = add_declared_calls(self, call, pointer_name(node));
            bool by_caller = add_declared_calls(self, call, caller->name);
            if (!by_pointer && !by_caller && !g_hash_table_contains(self->resolved, node))
                self->graph->unresolved_calls++;
            calls_indirectly = true;
        }
    }
    if (!calls_indirectly)
        add_declared_calls(self, (Call){.caller = caller, .node = caller->body, .is_opaque = true},
                           caller->name);
}

/* A header's function may call a static function that each including file defines for itself. */
static void collect_calls_of_copy(Builder *self, const Function *copy, const Function *first)
{
    for (const Node *node = copy->body; node; node = node_next_evaluated(node, copy->body)) {
        const Symbol *callee = node->kind == NODE_CALL ? node_callee(node) : NULL;
        const Function *own = callee && !callee->is_external ? callee->definition : NULL;
        if (own && linker_representative(self->graph->linker, own) == own)
            add_calls(self, (Call){.caller = first, .node = first->body, .is_opaque = true},
                      &(Definition){own, NULL});
    }
}

/* Maps each function to its cycle in the graph where callers call their callbacks themselves. */
static GHashTable *group_by_origin(Arena *scratch, const Graph *graph, const GPtrArray *callbacks)
{
    GPtrArray *calls = arena_list(scratch);
    g_ptr_array_extend(calls, graph->calls, NULL, NULL);
    FOR_EACH (TracedCall, traced, callbacks) {
        FOR_EACH (Function, origin, traced->origins) {
            Call *shortcut = copy_call(scratch, traced->call);
            shortcut->caller = origin;
            g_ptr_array_add(calls, shortcut);
        }
    }
    GHashTable *cycle_of = arena_map_by_address(scratch);
    const GPtrArray *cycles = cycles_find(scratch, graph->functions, calls);
    FOR_EACH (Cycle, cycle, cycles)
        FOR_EACH (Function, member, cycle->members)
            g_hash_table_insert(cycle_of, member, cycle);
    return cycle_of;
}

static bool leads_back(const TracedCall *traced, GHashTable *cycle_of)
{
    const Cycle *cycle = g_hash_table_lookup(cycle_of, traced->call.callee);
    FOR_EACH (Function, origin, traced->origins)
        if (cycle && g_hash_table_lookup(cycle_of, origin) == cycle)
            return true;
    return false;
}

static void find_cycles(Graph *graph, Arena *arena, const GPtrArray *traced_calls)
{
    g_autoptr(Arena) scratch = arena_new();
    GPtrArray *callbacks = arena_list(scratch), *idle = arena_list(scratch);
    FOR_EACH (TracedCall, traced, traced_calls)
        g_ptr_array_add(traced->origins ? callbacks : graph->calls, traced);
    GHashTable *cycle_of = callbacks->len ? group_by_origin(scratch, graph, callbacks) : NULL;
    FOR_EACH (TracedCall, traced, callbacks)
        g_ptr_array_add(leads_back(traced, cycle_of) ? graph->calls : idle, traced);
    graph->cycles = cycles_find(arena, graph->functions, graph->calls);
    g_ptr_array_extend(graph->calls, idle, NULL, NULL);
}

Graph *graph_build_with(Arena *arena, const GPtrArray *units, GHashTable *declared)
{
    Graph *graph = ARENA_NEW(arena, Graph, 1);
    graph->functions = arena_list(arena);
    graph->calls = arena_list(arena);
    graph->linker = linker_new(arena, units, graph->functions);

    g_autoptr(GHashTable) resolved = g_hash_table_new(NULL, NULL);
    const GPtrArray *traced_calls = pointers_trace(arena, graph->linker, units, graph->functions);
    FOR_EACH (TracedCall, traced, traced_calls)
        g_hash_table_add(resolved, (void *)traced->call.node);

    Builder self = {arena, graph, declared, resolved};
    FOR_EACH (Unit, unit, units) {
        FOR_EACH (Function, function, unit->functions) {
            const Function *first = linker_representative(graph->linker, function);
            if (first == function)
                collect_calls(&self, function);
            else
                collect_calls_of_copy(&self, function, first);
        }
    }
    find_cycles(graph, arena, traced_calls);
    return graph;
}

Graph *graph_build(Arena *arena, const GPtrArray *units)
{
    return graph_build_with(arena, units, NULL);
}

const Function *graph_definition(const Graph *self, const Unit *unit, const Symbol *symbol)
{
    const Definition *found = linker_resolve(self->linker, unit, symbol);
    bool is_certain = found && !found->next && !linker_is_ambiguous(self->linker, symbol);
    return is_certain ? found->function : NULL;
}
