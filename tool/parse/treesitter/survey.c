#include "tool/parse/treesitter/survey.h"

#include "tool/parse/parallel.h"
#include "tool/parse/treesitter/file.h"

#include <stdlib.h>
#include <string.h>

/* Helpers are followed to any depth while that parses no more than this much source. */
enum { HELPER_BYTES = 8 * 1024 * 1024, SIMPLE_VARIABLE_BYTES = 100 };

/* Among more files than this, fields of one name in different folders are taken to differ. */
enum { LARGE_PROJECT = 2000 };

typedef struct Part {
    const char *path;
    uint32_t index, size;
    Key function;
    Edge *edges; /* of keys, and later of vertices */
    uint32_t edge_count;
    bool is_wanted;
} Part;

typedef struct Survey {
    Shelf *shelf;
    const GPtrArray *jobs;
    const char *const *kept;
    GMutex lock;
    Arena *arena;
    GArray *parts;
} Survey;

static int compare_edges(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(Edge));
}

static Key field_scope(const Survey *self, const char *path)
{
    Token folder = {TOKEN_WORD, {0, (uint32_t)(strrchr(path, '/') - path)}, path};
    return self->jobs->len > LARGE_PROJECT ? token_hash(&folder) : 1;
}

static void add_part(Survey *self, View *view, const Item *item, const char *path, GArray *edges)
{
    Part part = {path,
                 item->index,
                 item->span.end - item->span.begin,
                 item_edges(view, item, field_scope(self, path), g_array_set_size(edges, 0)),
                 NULL,
                 0,
                 false};
    g_array_sort(edges, compare_edges);
    Edge *all = (Edge *)(void *)edges->data;
    for (guint i = 0; i < edges->len; i++)
        if (i == 0 || compare_edges(&all[i], &all[part.edge_count - 1]) != 0)
            all[part.edge_count++] = all[i];
    /* What a macro defines has no name here. */
    part.is_wanted = item->name.text &&
                     view_macro(view, item->name, item->file, item->span.begin) && part.edge_count;
    for (const char *const *name = self->kept; name && *name && item->name.text; name++)
        part.is_wanted |= token_is(item->name, *name);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    part.edges = ARENA_NEW(self->arena, Edge, part.edge_count);
    if (part.edge_count)
        memcpy(part.edges, all, part.edge_count * sizeof(Edge));
    g_array_append_val(self->parts, part);
}

static void survey_file(void *data, guint index)
{
    Survey *self = data;
    g_autoptr(Arena) arena = arena_new();
    View view;
    if (view_open(&view, arena, self->shelf, self->jobs->pdata[index]))
        return;
    GArray *edges = arena_array(arena, sizeof(Edge));
    /* A header is scanned for each file that includes it, as their macros may differ. */
    FOR_EACH (const Seen, seen, view.files) {
        const char *path =
            seen->includer ? seen->file->path : ((const Job *)self->jobs->pdata[index])->path;
        FOR_EACH (const Item, item, seen->file->items)
            if ((!seen->includer || item->kind != ITEM_PROTOTYPE ||
                 item->name.span.begin == item->span.begin) &&
                item_may_define(&view, item))
                add_part(self, &view, item, path, edges);
    }
}

/* The graph, with vertices numbered from 1 and each one's edges side by side. */
typedef struct Graph {
    uint32_t count;
    uint32_t *first, *targets;
} Graph;

#define FOR_EACH_PART(part, survey)                                                                \
    for (Part *part = (Part *)(void *)(survey)->parts->data;                                       \
         part && part < (Part *)(void *)(survey)->parts->data + (survey)->parts->len; part++)

/* A key that no edge leaves can be on no cycle, and becomes vertex 0. */
static Graph number_vertices(Survey *self, Arena *arena)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    Graph graph = {1, NULL, NULL};
    size_t total = 0;
    FOR_EACH_PART (part, self) {
        total += part->edge_count;
        for (uint32_t i = 0; i <= part->edge_count; i++) {
            Key *key = i < part->edge_count ? &part->edges[i].from : &part->function;
            uint32_t number =
                GPOINTER_TO_UINT(g_hash_table_lookup(numbers, GUINT_TO_POINTER(*key)));
            if (!number && *key)
                g_hash_table_insert(numbers, GUINT_TO_POINTER(*key),
                                    GUINT_TO_POINTER(number = graph.count++));
            *key = number;
        }
    }
    graph.first = ARENA_NEW(arena, uint32_t, graph.count + 1);
    graph.targets = ARENA_NEW(arena, uint32_t, total);
    FOR_EACH_PART (part, self)
        for (Edge *edge = part->edges; edge < part->edges + part->edge_count; edge++) {
            edge->to = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, GUINT_TO_POINTER(edge->to)));
            graph.first[edge->from]++;
        }
    for (uint32_t vertex = 0; vertex < graph.count; vertex++)
        graph.first[vertex + 1] += graph.first[vertex];
    FOR_EACH_PART (part, self)
        for (Edge *edge = part->edges; edge < part->edges + part->edge_count; edge++)
            graph.targets[--graph.first[edge->from]] = edge->to;
    return graph;
}

/* Each vertex's strongly connected component, named by one of its vertices (Tarjan). */
static uint32_t *find_components(Graph graph, Arena *arena)
{
    uint32_t *component = ARENA_NEW(arena, uint32_t, graph.count);
    g_autofree uint32_t *memory = g_new0(uint32_t, (size_t)graph.count * 5);
    uint32_t *order = memory, *low = order + graph.count, *done = low + graph.count;
    uint32_t *path = done + graph.count, *open = path + graph.count;
    uint32_t visited = 0, path_length = 0, open_length = 0;
    for (uint32_t root = 1; root < graph.count; root++) {
        if (!order[root])
            path[path_length++] = root;
        while (path_length) {
            uint32_t vertex = path[path_length - 1], edge = graph.first[vertex] + done[vertex];
            if (!order[vertex])
                order[open[open_length++] = vertex] = low[vertex] = ++visited;
            if (edge < graph.first[vertex + 1]) {
                uint32_t target = graph.targets[edge];
                if (target && !order[target]) {
                    path[path_length++] = target;
                    continue;
                }
                if (target && !component[target])
                    low[vertex] = MIN(low[vertex], low[target]);
                done[vertex]++;
                continue;
            }
            path_length--;
            while (low[vertex] == order[vertex] && !component[vertex])
                component[open[--open_length]] = vertex;
        }
    }
    return component;
}

/* Gives, by vertex, whether it is on a cycle. */
static bool *want_cycles(Survey *self, Graph graph, Arena *arena)
{
    bool *is_cyclic = ARENA_NEW(arena, bool, graph.count);
    const uint32_t *component = find_components(graph, arena);
    bool *has_function = ARENA_NEW(arena, bool, graph.count);
    FOR_EACH_PART (part, self)
        has_function[component[part->function]] = part->function != 0;
    FOR_EACH_PART (part, self)
        for (const Edge *edge = part->edges; edge < part->edges + part->edge_count; edge++)
            if (component[edge->from] == component[edge->to] && has_function[component[edge->to]])
                part->is_wanted = is_cyclic[edge->to] = true;
    return is_cyclic;
}

/* Callers give a counter its first value, and simple variables give limits. */
static void want_context(Survey *self, const bool *is_cyclic, Arena *arena)
{
    GHashTable *files = arena_map_by_name(arena);
    FOR_EACH_PART (part, self) {
        if (part->is_wanted)
            g_hash_table_add(files, (char *)part->path);
        for (const Edge *edge = part->edges; edge < part->edges + part->edge_count; edge++)
            part->is_wanted |= edge->from == part->function && is_cyclic[edge->to];
    }
    FOR_EACH_PART (part, self)
        part->is_wanted |= !part->function && part->size < SIMPLE_VARIABLE_BYTES &&
                           g_hash_table_contains(files, part->path);
}

/* One more level of callees at a time: the first always, the others while they fit. */
static void want_helpers(Survey *self, Graph graph, Arena *arena)
{
    bool *is_called = ARENA_NEW(arena, bool, graph.count);
    for (bool is_first = true;; is_first = false) {
        size_t bytes = 0, added = 0;
        FOR_EACH_PART (part, self)
            for (const Edge *edge = part->edges;
                 part->is_wanted && edge < part->edges + part->edge_count; edge++)
                is_called[edge->to] |= edge->to && edge->from == part->function;
        FOR_EACH_PART (part, self) {
            bytes += part->is_wanted || is_called[part->function] ? part->size : 0;
            added += !part->is_wanted && is_called[part->function];
        }
        if (added == 0 || (bytes > HELPER_BYTES && !is_first))
            return;
        FOR_EACH_PART (part, self)
            part->is_wanted |= is_called[part->function];
    }
}

GHashTable *survey_project(Arena *arena, Shelf *shelf, const GPtrArray *jobs, LoadOptions options,
                           size_t *omitted_functions)
{
    g_autoptr(Arena) scratch = arena_new();
    Survey self = {.shelf = shelf,
                   .jobs = jobs,
                   .kept = options.kept_functions,
                   .arena = scratch,
                   .parts = arena_array(scratch, sizeof(Part))};
    parallel_for("Scanning", jobs->len, options.threads, survey_file, &self);
    Graph graph = number_vertices(&self, scratch);
    const bool *is_cyclic = want_cycles(&self, graph, scratch);
    want_helpers(&self, graph, scratch);
    want_context(&self, is_cyclic, scratch);

    GHashTable *wanted = arena_map_by_name(arena);
    bool *is_counted = ARENA_NEW(scratch, bool, graph.count);
    FOR_EACH_PART (part, &self) {
        *omitted_functions += !part->is_wanted && part->function && !is_counted[part->function];
        is_counted[part->function] = true;
        if (!part->is_wanted)
            continue;
        GHashTable *items = g_hash_table_lookup(wanted, part->path);
        if (!items)
            g_hash_table_insert(wanted, (char *)part->path, items = arena_map_by_address(arena));
        g_hash_table_add(items, GUINT_TO_POINTER(part->index + 1));
    }
    return wanted;
}
