/* Andersen's inclusion constraints, solved with a work list of single targets. */
#include "tool/graph/cells.h"

typedef struct Inclusion Inclusion;
struct Inclusion {
    Cell *to;
    Passage passage;
    const Function *caller;
    Inclusion *next;
};

typedef struct NamedCell {
    const void *owner, *part;
    Cell cell;
} NamedCell;

struct Cells {
    Arena *arena;
    GHashTable *named;   /* the set of NamedCell */
    GHashTable *targets; /* the set of Target */
    GPtrArray *pending;  /* Target, not yet spread */
};

static guint mix(guint hash, const void *address)
{
    return hash * 1000003 + (guint)((uintptr_t)address >> 3);
}

static guint hash_name(const void *key)
{
    const NamedCell *named = key;
    return mix(mix(0, named->owner), named->part);
}

static gboolean has_same_name(const void *left, const void *right)
{
    const NamedCell *a = left, *b = right;
    return a->owner == b->owner && a->part == b->part;
}

static guint hash_target(const void *key)
{
    const Target *target = key;
    return mix(mix(mix(0, target->function), target->origin), target->cell);
}

static gboolean is_same_target(const void *left, const void *right)
{
    const Target *a = left, *b = right;
    return a->function == b->function && a->origin == b->origin && a->cell == b->cell;
}

Cells *cells_new(Arena *arena)
{
    GDestroyNotify destroy = (GDestroyNotify)g_hash_table_unref;
    Cells *self = ARENA_NEW(arena, Cells, 1);
    self->arena = arena;
    self->named = arena_adopt(arena, g_hash_table_new(hash_name, has_same_name), destroy);
    self->targets = arena_adopt(arena, g_hash_table_new(hash_target, is_same_target), destroy);
    self->pending = arena_list(arena);
    return self;
}

Cell *cells_get(Cells *self, const void *owner, const void *part)
{
    NamedCell wanted = {.owner = owner, .part = part};
    NamedCell *found = g_hash_table_lookup(self->named, &wanted);
    if (!found) {
        found = ARENA_NEW(self->arena, NamedCell, 1);
        *found = wanted;
        g_hash_table_add(self->named, found);
    }
    return &found->cell;
}

void cells_add(Cells *self, Cell *cell, const Function *function, const Function *origin)
{
    Target wanted = {function, origin, cell, cell->targets};
    if (g_hash_table_contains(self->targets, &wanted))
        return;
    cell->targets = ARENA_NEW(self->arena, Target, 1);
    *cell->targets = wanted;
    g_hash_table_add(self->targets, cell->targets);
    g_ptr_array_add(self->pending, cell->targets);
}

static void pass(Cells *self, const Target *target, const Inclusion *way)
{
    const Function *origin = target->origin;
    if (way->passage == PASSAGE_STORE)
        origin = NULL;
    else if (way->passage == PASSAGE_INDIRECT || (way->passage == PASSAGE_ARGUMENT && !origin))
        origin = way->caller;
    cells_add(self, way->to, target->function, origin);
}

void cells_include(Cells *self, Cell *from, Cell *to, Passage passage, const Function *caller)
{
    Inclusion *way = ARENA_NEW(self->arena, Inclusion, 1);
    *way = (Inclusion){to, passage, caller, from->inclusions};
    from->inclusions = way;
    for (const Target *target = from->targets; target; target = target->next)
        pass(self, target, way);
}

const Target *cells_spread(Cells *self)
{
    while (self->pending->len) {
        const Target *target = g_ptr_array_steal_index(self->pending, self->pending->len - 1);
        for (const Inclusion *way = target->cell->inclusions; way; way = way->next)
            pass(self, target, way);
        if (target->cell->call)
            return target;
    }
    return NULL;
}
