#include "tool/parse/treesitter/survey.h"

#include "tool/parse/parallel.h"
#include "tool/parse/treesitter/file.h"

#include <stdlib.h>
#include <string.h>

/* The source that may be wanted after each step. Its trees and their analysis take some 35 times
 * as much memory. Cycles of direct calls are wanted whatever their size. */
enum {
    BUDGET_WITH_POINTERS = 24 << 20,
    BUDGET_WITH_CALLERS = 27 << 20,
    BUDGET_WITH_HELPERS = 30 << 20,
    SIMPLE_VARIABLE_BYTES = 100,
};

/* Among more files than this, fields of one name in different folders are taken to differ. */
enum { LARGE_PROJECT = 2000 };

typedef struct Part {
    const char *path;
    const Job *job; /* that saw it */
    uint32_t index, size;
    guint name_hash;
    Key function;
    Edge *edges; /* of keys, and later of vertices */
    uint32_t edge_count;
    bool is_wanted;
    size_t cost; /* ranks it for `admit`; 0 if it is no candidate */
} Part;

typedef struct Survey {
    Shelf *shelf;
    const GPtrArray *jobs;
    const char *const *kept;
    GMutex lock;
    Arena *arena;
    GArray *parts;
    uint32_t vertex_count;
    bool *is_read; /* by job */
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

static void add_part(Survey *self, View *view, const Item *item, const Job *job, const char *path,
                     GArray *edges)
{
    Part part = {path,
                 job,
                 item->index,
                 item->span.end - item->span.begin,
                 item->name.text ? token_hash(&item->name) : 0,
                 item_edges(view, item, field_scope(self, path), g_array_set_size(edges, 0)),
                 NULL,
                 0,
                 false,
                 0};
    g_array_sort(edges, compare_edges);
    Edge *all = (Edge *)(void *)edges->data;
    for (guint i = 0; i < edges->len; i++)
        if (i == 0 || compare_edges(&all[i], &all[part.edge_count - 1]) != 0)
            all[part.edge_count++] = all[i];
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
    self->is_read[index] = true;
    GArray *edges = arena_array(arena, sizeof(Edge));
    /* A header is scanned for each file that includes it, as their macros may differ. */
    FOR_EACH (const Seen, seen, view.files) {
        const char *path =
            seen->includer ? seen->file->path : ((const Job *)self->jobs->pdata[index])->path;
        FOR_EACH (const Item, item, seen->file->items)
            if ((!seen->includer || item->kind != ITEM_PROTOTYPE ||
                 item->name.span.begin == item->span.begin) &&
                item_may_define(&view, item))
                add_part(self, &view, item, self->jobs->pdata[index], path, edges);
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

#define FOR_EACH_EDGE(edge, part)                                                                  \
    for (Edge *edge = (part)->edges; edge < (part)->edges + (part)->edge_count; edge++)

static Graph join_vertices(const Survey *self, Arena *arena, uint32_t count, bool is_reversed)
{
    Graph graph = {count, ARENA_NEW(arena, uint32_t, count + 1), NULL};
    FOR_EACH_PART (part, self)
        FOR_EACH_EDGE (edge, part)
            graph.first[is_reversed ? edge->to : edge->from]++;
    for (uint32_t vertex = 0; vertex < count; vertex++)
        graph.first[vertex + 1] += graph.first[vertex];
    graph.targets = ARENA_NEW(arena, uint32_t, graph.first[count]);
    FOR_EACH_PART (part, self)
        FOR_EACH_EDGE (edge, part)
            graph.targets[--graph.first[is_reversed ? edge->to : edge->from]] =
                is_reversed ? edge->from : edge->to;
    return graph;
}

/* A key that no edge leaves can be on no cycle, and becomes vertex 0. */
static Graph number_vertices(Survey *self, Arena *arena)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    uint32_t count = 1;
    FOR_EACH_PART (part, self) {
        for (uint32_t i = 0; i <= part->edge_count; i++) {
            Key *key = i < part->edge_count ? &part->edges[i].from : &part->function;
            uint32_t number =
                GPOINTER_TO_UINT(g_hash_table_lookup(numbers, GUINT_TO_POINTER(*key)));
            if (!number && *key)
                g_hash_table_insert(numbers, GUINT_TO_POINTER(*key),
                                    GUINT_TO_POINTER(number = count++));
            *key = number;
        }
    }
    FOR_EACH_PART (part, self)
        FOR_EACH_EDGE (edge, part)
            edge->to = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, GUINT_TO_POINTER(edge->to)));
    return join_vertices(self, arena, count, false);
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

/* Wants the cheapest of the parts that have a cost, while all that is wanted fits in `budget`.
 * Returns whether every one did. */
static bool admit(Survey *self, size_t budget)
{
    enum { RANKS = 65 };
    size_t total = 0, by_rank[RANKS] = {0};
    FOR_EACH_PART (part, self) {
        if (part->is_wanted)
            total += part->size;
        else if (part->cost)
            by_rank[g_bit_storage(part->cost)] += part->size;
    }
    unsigned ranks = 0;
    while (ranks < RANKS && (by_rank[ranks] == 0 || (total += by_rank[ranks]) <= budget))
        ranks++;
    FOR_EACH_PART (part, self) {
        part->is_wanted |= part->cost && g_bit_storage(part->cost) < ranks;
        part->cost = 0;
    }
    return ranks == RANKS;
}

/* Wants the parts that give an edge to a cycle with a function, small components first. */
static bool want_components(Survey *self, Graph graph, bool *is_cyclic, size_t budget)
{
    g_autoptr(Arena) arena = arena_new();
    const uint32_t *component = find_components(graph, arena);
    size_t *bytes = ARENA_NEW(arena, size_t, graph.count);
    FOR_EACH_PART (part, self)
        bytes[component[part->function]] += part->function ? part->size : 0;
    FOR_EACH_PART (part, self) {
        FOR_EACH_EDGE (edge, part) {
            size_t size =
                component[edge->from] == component[edge->to] ? bytes[component[edge->to]] : 0;
            part->cost = size && (size < part->cost || !part->cost) ? size : part->cost;
        }
    }
    bool is_whole = admit(self, budget);
    FOR_EACH_PART (part, self)
        is_cyclic[part->function] = part->is_wanted && part->function;
    return is_whole;
}

/* The graph of the edges between vertices that have the same group, other than 0. */
static Graph within_groups(Graph graph, const uint32_t *groups, Arena *arena)
{
    uint32_t *targets = ARENA_NEW(arena, uint32_t, graph.first[graph.count]);
    for (uint32_t vertex = 1; vertex < graph.count; vertex++)
        for (uint32_t i = graph.first[vertex]; i < graph.first[vertex + 1]; i++)
            targets[i] =
                groups[vertex] && groups[vertex] == groups[graph.targets[i]] ? graph.targets[i] : 0;
    return (Graph){graph.count, graph.first, targets};
}

/* In a program like a kernel, pointers tie most functions into one component, which is too large.
 * Then cycles are sought within each folder. Returns whether that was not needed. */
static bool want_cycles(Survey *self, Graph graph, bool *is_cyclic)
{
    g_autoptr(Arena) scratch = arena_new();
    uint32_t *groups = ARENA_NEW(scratch, uint32_t, graph.count);
    FOR_EACH_PART (part, self)
        groups[part->function] = part->function != 0;
    want_components(self, within_groups(graph, groups, scratch), is_cyclic, SIZE_MAX);
    if (want_components(self, graph, is_cyclic, BUDGET_WITH_POINTERS))
        return true;
    memset(groups, 0, graph.count * sizeof *groups);
    FOR_EACH_PART (part, self) {
        Key folder = field_scope(self, part->path);
        /* The least, so that the order of the parts does not matter. */
        FOR_EACH_EDGE (edge, part)
            groups[edge->from] = groups[edge->from] ? MIN(groups[edge->from], folder) : folder;
    }
    want_components(self, within_groups(graph, groups, scratch), is_cyclic, BUDGET_WITH_POINTERS);
    return false;
}

/* Callers give a counter its first value, and simple variables give limits. */
static bool want_context(Survey *self, const bool *is_cyclic, Arena *arena)
{
    GHashTable *files = arena_map_by_name(arena);
    uint32_t *callers = ARENA_NEW(arena, uint32_t, self->vertex_count);
    FOR_EACH_PART (part, self) {
        if (is_cyclic[part->function])
            g_hash_table_add(files, (char *)part->path);
        FOR_EACH_EDGE (edge, part)
            callers[edge->to] += edge->from == part->function;
    }
    /* A function is given all of its callers or none, and those with few come first. */
    FOR_EACH_PART (part, self) {
        part->cost = !part->function && part->size < SIMPLE_VARIABLE_BYTES &&
                     g_hash_table_contains(files, part->path);
        FOR_EACH_EDGE (edge, part)
            if (edge->from == part->function && is_cyclic[edge->to] &&
                (!part->cost || callers[edge->to] < part->cost))
                part->cost = callers[edge->to];
    }
    return admit(self, BUDGET_WITH_CALLERS);
}

/* Follows calls to any depth, from the cycles outward, small functions first. */
static bool want_helpers(Survey *self, const bool *is_cyclic, Arena *arena)
{
    bool *is_reached =
        arena_adopt(arena, g_memdup2(is_cyclic, self->vertex_count * sizeof(bool)), g_free);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        FOR_EACH_PART (part, self) {
            if (!part->is_wanted || !is_reached[part->function])
                continue;
            FOR_EACH_EDGE (edge, part) {
                if (edge->from == part->function && edge->to && !is_reached[edge->to])
                    is_reached[edge->to] = has_grown = true;
            }
        }
        FOR_EACH_PART (part, self)
            part->cost = is_reached[part->function] ? part->size : 0;
        if (!admit(self, BUDGET_WITH_HELPERS))
            return false;
    }
    return true;
}

/* Marks all that the marked vertices lead to, without passing through one of `stops`, if given. */
static void spread(Graph graph, bool *is_marked, const bool *stops)
{
    g_autofree uint32_t *pending = g_new(uint32_t, graph.count);
    uint32_t count = 0;
    is_marked[0] = false;
    for (uint32_t vertex = 1; vertex < graph.count; vertex++)
        if (is_marked[vertex])
            pending[count++] = vertex;
    while (count) {
        uint32_t vertex = pending[--count];
        for (uint32_t i = graph.first[vertex]; i < graph.first[vertex + 1]; i++) {
            uint32_t target = graph.targets[i];
            if (target && !is_marked[target] && !(stops && stops[target])) {
                is_marked[target] = true;
                pending[count++] = target;
            }
        }
    }
}

/* With room to spare, all else that leads to a cycle or that one leads to, by pointers too. */
static bool want_surroundings(Survey *self, Graph graph, Graph reversed, const bool *is_cyclic)
{
    g_autofree bool *is_below = g_memdup2(is_cyclic, graph.count * sizeof(bool));
    g_autofree bool *is_above = g_memdup2(is_cyclic, graph.count * sizeof(bool));
    spread(graph, is_below, NULL);
    spread(reversed, is_above, NULL);
    FOR_EACH_PART (part, self) {
        bool bears = is_below[part->function];
        FOR_EACH_EDGE (edge, part)
            bears |= is_below[edge->from] || is_above[edge->to];
        part->cost = bears ? part->size : 0;
    }
    return admit(self, BUDGET_WITH_HELPERS);
}

static void note_omissions(const Survey *self, Graph graph, Graph reversed, Omissions *omissions)
{
    g_autoptr(Arena) arena = arena_new();
    const uint32_t *component = find_components(graph, arena);
    bool *is_function = ARENA_NEW(arena, bool, graph.count);
    bool *is_used = ARENA_NEW(arena, bool, graph.count);   /* by a part that is left out */
    bool *is_hidden = ARENA_NEW(arena, bool, graph.count); /* defined or given a value by one */
    bool *is_torn = ARENA_NEW(arena, bool, graph.count);   /* by component: one gives it an edge */
    FOR_EACH_PART (part, self) {
        is_function[part->function] = true;
        if (part->is_wanted)
            continue;
        is_hidden[part->function] = true;
        FOR_EACH_EDGE (edge, part) {
            is_used[edge->to] = is_hidden[edge->from] = true;
            is_torn[component[edge->from]] |= component[edge->from] == component[edge->to];
        }
    }
    /* Only values hand these on: a pointer to what it holds, and to what holds it. */
    bool *is_used_value = ARENA_NEW(arena, bool, graph.count);
    for (uint32_t vertex = 1; vertex < graph.count; vertex++)
        is_used_value[vertex] = is_used[vertex] && !is_function[vertex];
    spread(graph, is_used_value, is_function);
    spread(reversed, is_hidden, is_function);
    FOR_EACH_PART (part, self)
        FOR_EACH_EDGE (edge, part)
            is_used[edge->to] |= is_used_value[edge->from];
    FOR_EACH_PART (part, self) {
        if (!part->is_wanted || !part->function)
            continue;
        unsigned omitted = (is_used[part->function] ? OMITS_CALLERS : 0) |
                           (is_torn[component[part->function]] ? OMITS_CYCLES : 0);
        FOR_EACH_EDGE (edge, part)
            omitted |= edge->from == part->function && is_hidden[edge->to] ? OMITS_CALLEES : 0;
        omissions_add(omissions, part->path, part->name_hash, omitted);
    }
}

GHashTable *survey_project(Arena *arena, Shelf *shelf, const GPtrArray *jobs, LoadOptions options,
                           Loaded *loaded)
{
    g_autoptr(Arena) scratch = arena_new();
    Survey self = {.shelf = shelf,
                   .jobs = jobs,
                   .kept = options.kept_functions,
                   .arena = scratch,
                   .is_read = ARENA_NEW(scratch, bool, jobs->len),
                   .parts = arena_array(scratch, sizeof(Part))};
    parallel_for("Scanning", jobs->len, options.threads, survey_file, &self);
    Graph graph = number_vertices(&self, scratch);
    self.vertex_count = graph.count;
    bool *is_cyclic = ARENA_NEW(scratch, bool, graph.count);
    bool has_cycles = want_cycles(&self, graph, is_cyclic),
         has_callers = want_context(&self, is_cyclic, scratch);
    loaded->is_partial = !want_helpers(&self, is_cyclic, scratch) || !has_cycles || !has_callers;
    Graph reversed = join_vertices(&self, scratch, graph.count, true);
    loaded->is_partial =
        loaded->is_partial || !want_surroundings(&self, graph, reversed, is_cyclic);
    if (loaded->omissions)
        note_omissions(&self, graph, reversed, loaded->omissions);

    GHashTable *wanted = arena_map_by_name(arena);
    for (guint i = 0; i < jobs->len; i++)
        if (self.is_read[i])
            g_hash_table_insert(wanted, (char *)((const Job *)jobs->pdata[i])->path,
                                arena_map_by_name(arena));
    bool *is_counted = ARENA_NEW(scratch, bool, graph.count);
    FOR_EACH_PART (part, &self) {
        loaded->omitted_functions +=
            !part->is_wanted && part->function && !is_counted[part->function];
        is_counted[part->function] = true;
        if (!part->is_wanted)
            continue;
        GHashTable *files = g_hash_table_lookup(wanted, part->job->path);
        GHashTable *items = g_hash_table_lookup(files, part->path);
        if (!items)
            g_hash_table_insert(files, (char *)part->path, items = arena_map_by_address(arena));
        g_hash_table_add(items, GUINT_TO_POINTER(part->index + 1));
    }
    return wanted;
}
