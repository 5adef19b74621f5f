/* Collects the calls of every function and finds the cycles among them. */
#include "tool/graph/graph.h"

#include "tool/graph/linker.h"

static void add_calls(Graph *self, Arena *arena, Call call, const Symbol *callee)
{
    const Definition *target = linker_resolve(self->linker, call.caller->unit, callee);
    call.is_opaque |= target && linker_is_ambiguous(self->linker, callee);
    for (; target; target = target->next) {
        Call *added = ARENA_NEW(arena, Call, 1);
        *added = call;
        added->callee = target->function;
        g_ptr_array_add(self->calls, added);
    }
}

static void collect_calls(Graph *self, Arena *arena, const Function *caller)
{
    const Node *body = caller->body;
    for (const Node *node = body; node;
         node = node->kind == NODE_UNEVALUATED ? node_after(node, body) : node_next(node, body)) {
        Call call = {.caller = caller, .node = node, .is_opaque = node->kind == NODE_VARIABLE};
        if (node->kind == NODE_VARIABLE && node->symbol->cleanup)
            add_calls(self, arena, call, node->symbol->cleanup);
        else if (node->kind == NODE_CALL && node_callee(node))
            add_calls(self, arena, call, node_callee(node));
        else if (node->kind == NODE_CALL)
            self->unresolved_calls++;
    }
}

Graph *graph_build(Arena *arena, const GPtrArray *units)
{
    Graph *self = ARENA_NEW(arena, Graph, 1);
    self->functions = arena_list(arena);
    self->calls = arena_list(arena);
    self->linker = linker_new(arena, units, self->functions);
    FOR_EACH (Function, function, self->functions)
        collect_calls(self, arena, function);
    self->cycles = cycles_find(arena, self->functions, self->calls);
    return self;
}

const Function *graph_definition(const Graph *self, const Unit *unit, const Symbol *symbol)
{
    const Definition *found = linker_resolve(self->linker, unit, symbol);
    bool is_certain = found && !found->next && !linker_is_ambiguous(self->linker, symbol);
    return is_certain ? found->function : NULL;
}
