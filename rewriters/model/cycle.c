/* Tarjan's strongly connected components, with the search's own stack threaded through the
 * vertices. */
#include "rewriters/model/cycle.h"

#include <string.h>

typedef struct Vertex Vertex;
typedef struct Arc Arc;

struct Arc {
    const Call *call;
    Vertex *from, *to;
    Arc *next;
};

struct Vertex {
    const Function *function;
    Arc *unexplored;
    Vertex *parent; /* in the search */
    Vertex *below;  /* among the vertices that have no component yet */
    Vertex *root;   /* stands for its component; NULL until that is complete */
    guint order, lowest;
    Cycle *cycle; /* of a root */
};

int function_compare(const void *left, const void *right)
{
    const Function *a = *(const Function *const *)left, *b = *(const Function *const *)right;
    int by_path = a->source == b->source ? 0 : strcmp(a->source->path, b->source->path);
    if (by_path)
        return by_path;
    if (a->name_offset != b->name_offset)
        return a->name_offset < b->name_offset ? -1 : 1;
    return strcmp(a->name, b->name);
}

static int compare_calls(const void *left, const void *right)
{
    const Call *a = *(const Call *const *)left, *b = *(const Call *const *)right;
    if (a->caller != b->caller)
        return function_compare(&a->caller, &b->caller);
    return (a->node->span.begin > b->node->span.begin) -
           (a->node->span.begin < b->node->span.begin);
}

static int compare_cycles(const void *left, const void *right)
{
    const Cycle *a = *(const Cycle *const *)left, *b = *(const Cycle *const *)right;
    return function_compare(a->members->pdata, b->members->pdata);
}

static void search_from(Vertex *start)
{
    guint order = 0;
    Vertex *open = NULL;
    for (Vertex *at = start; at;) {
        if (!at->order) {
            at->order = at->lowest = ++order;
            at->below = open;
            open = at;
        }
        if (at->unexplored) {
            Vertex *to = at->unexplored->to;
            at->unexplored = at->unexplored->next;
            if (!to->order) {
                to->parent = at;
                at = to;
            } else if (!to->root) {
                at->lowest = MIN(at->lowest, to->order);
            }
            continue;
        }
        if (at->lowest == at->order)
            for (; !at->root; open = open->below)
                open->root = at;
        else
            at->parent->lowest = MIN(at->parent->lowest, at->lowest);
        at = at->parent;
    }
}

GPtrArray *cycles_find(Arena *arena, const GPtrArray *functions, const GPtrArray *calls)
{
    g_autofree Vertex *vertices = g_new0(Vertex, functions->len);
    g_autofree Arc *arcs = g_new(Arc, calls->len);
    g_autoptr(GHashTable) vertex_of = g_hash_table_new(NULL, NULL);
    FOR_EACH (Function, function, functions) {
        vertices[function_index].function = function;
        g_hash_table_insert(vertex_of, function, &vertices[function_index]);
    }
    Arc *arcs_end = arcs;
    FOR_EACH (Call, call, calls) {
        Vertex *from = g_hash_table_lookup(vertex_of, call->caller);
        Vertex *to = g_hash_table_lookup(vertex_of, call->callee);
        if (from && to) {
            *arcs_end = (Arc){call, from, to, from->unexplored};
            from->unexplored = arcs_end++;
        }
    }
    for (guint i = 0; i < functions->len; i++)
        if (!vertices[i].order)
            search_from(&vertices[i]);

    GPtrArray *cycles = arena_list(arena);
    for (const Arc *arc = arcs; arc != arcs_end; arc++) {
        Vertex *root = arc->from->root;
        if (root != arc->to->root)
            continue;
        if (!root->cycle) {
            root->cycle = ARENA_NEW(arena, Cycle, 1);
            *root->cycle = (Cycle){arena_list(arena), arena_list(arena)};
            g_ptr_array_add(cycles, root->cycle);
        }
        g_ptr_array_add(root->cycle->calls, (void *)arc->call);
    }
    for (guint i = 0; i < functions->len; i++)
        if (vertices[i].root->cycle)
            g_ptr_array_add(vertices[i].root->cycle->members, (void *)vertices[i].function);
    FOR_EACH (Cycle, cycle, cycles) {
        g_ptr_array_sort(cycle->members, function_compare);
        g_ptr_array_sort(cycle->calls, compare_calls);
    }
    g_ptr_array_sort(cycles, compare_cycles);
    return cycles;
}
