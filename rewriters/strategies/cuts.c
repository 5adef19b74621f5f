#include "rewriters/strategies/cuts.h"

typedef struct Vertex {
    GPtrArray *incoming, *outgoing; /* Site */
    int in, out; /* weights of the calls from and to the vertices that have no rank yet */
    int rank;
    bool is_ranked;
    const Site *visited_for;
} Vertex;

static Vertex *vertex_of(GHashTable *vertices, const Member *member)
{
    return g_hash_table_lookup(vertices, member);
}

/* A guess at how often a call runs: the fewer conditions it is under, the more. A member with
 * few calls of its own is likely to be a thin layer that always makes them. */
static int weight_of(const Site *site)
{
    int weight = site->caller->sites->len <= 2 ? 256 : 64;
    for (const Node *outer = site->statement; outer && weight > 1; outer = outer->parent)
        if (outer->kind == NODE_IF || outer->kind == NODE_SWITCH)
            weight /= 4;
    return weight;
}

static int compare_weights(const void *left, const void *right)
{
    return weight_of(*(Site *const *)right) - weight_of(*(Site *const *)left);
}

static int preference(const Vertex *vertex)
{
    return vertex->out == 0 ? G_MAXINT : vertex->in == 0 ? G_MAXINT - 1 : vertex->out - vertex->in;
}

static void rank_all(const Draft *draft, GHashTable *vertices)
{
    int front = 0, back = (int)draft->members->len;
    while (front < back) {
        Vertex *best = NULL;
        FOR_EACH (const Member, member, draft->members) {
            Vertex *vertex = vertex_of(vertices, member);
            if (!vertex->is_ranked && (!best || preference(vertex) > preference(best)))
                best = vertex;
        }
        best->is_ranked = true;
        best->rank = best->out == 0 ? --back : front++;
        FOR_EACH (const Site, site, best->outgoing)
            vertex_of(vertices, site->callee)->in -= weight_of(site);
        FOR_EACH (const Site, site, best->incoming)
            vertex_of(vertices, site->caller)->out -= weight_of(site);
    }
}

static bool closes_cycle(GHashTable *vertices, const Site *site)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_ptr_array_add(reached, site->callee);
    FOR_EACH (const Member, member, reached) {
        if (member == site->caller)
            return true;
        const GPtrArray *outgoing = vertex_of(vertices, member)->outgoing;
        FOR_EACH (const Site, next, outgoing) {
            Vertex *target = vertex_of(vertices, next->callee);
            if (!next->is_deferred && target->visited_for != site) {
                target->visited_for = site;
                g_ptr_array_add(reached, next->callee);
            }
        }
    }
    return false;
}

void draft_choose_cuts(Draft *self)
{
    GHashTable *vertices = arena_map_by_address(self->arena);
    FOR_EACH (Member, member, self->members) {
        Vertex *vertex = ARENA_NEW(self->arena, Vertex, 1);
        *vertex =
            (Vertex){.incoming = arena_list(self->arena), .outgoing = arena_list(self->arena)};
        g_hash_table_insert(vertices, member, vertex);
    }
    g_autoptr(GPtrArray) undecided = g_ptr_array_new();
    FOR_EACH (const Member, member, self->members) {
        FOR_EACH (Site, site, member->sites) {
            site->is_deferred =
                !site->callee || site->callee == member ||
                (site->target->symbol->is_noreturn && !member->function->symbol->is_noreturn);
            if (site->is_deferred)
                continue;
            Vertex *from = vertex_of(vertices, member), *to = vertex_of(vertices, site->callee);
            g_ptr_array_add(from->outgoing, site);
            g_ptr_array_add(to->incoming, site);
            from->out += weight_of(site);
            to->in += weight_of(site);
            g_ptr_array_add(undecided, site);
        }
    }
    rank_all(self, vertices);
    g_ptr_array_sort(undecided, compare_weights);
    FOR_EACH (Site, site, undecided)
        site->is_deferred =
            vertex_of(vertices, site->callee)->rank < vertex_of(vertices, site->caller)->rank;
    FOR_EACH (Site, site, undecided)
        if (site->is_deferred)
            site->is_deferred = closes_cycle(vertices, site);
}
