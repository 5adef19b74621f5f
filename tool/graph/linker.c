/* A unit's own definition wins. Otherwise a name means the external definitions of that name, and
 * in a unit read without its headers also the static ones that headers hold. */
#include "tool/graph/linker.h"

#include "rewriters/model/cycle.h"

#include <string.h>

struct Linker {
    Arena *arena;
    GHashTable *by_name;         /* name to Definition */
    GHashTable *exported;        /* the same, without what other files cannot call */
    GHashTable *representatives; /* Function to Function, for copies only */
    GHashTable *resolved;        /* Symbol to Definition */
    GHashTable *entities;        /* Symbol to Entity */
    GStringChunk *entity_names;
};

static Definition *prepend(Linker *self, const Function *function, Definition *rest)
{
    Definition *first = ARENA_NEW(self->arena, Definition, 1);
    *first = (Definition){function, rest};
    return first;
}

static void enter(Linker *self, GHashTable *table, const Function *function)
{
    g_hash_table_insert(table, (void *)function->name,
                        prepend(self, function, g_hash_table_lookup(table, function->name)));
}

static guint hash_place(const void *key)
{
    const Function *function = key;
    return g_str_hash(function->name) * 31 + function->name_offset;
}

static gboolean has_same_place(const void *left, const void *right)
{
    return function_compare(&left, &right) == 0;
}

static bool is_exported(const Function *function)
{
    return function->symbol->is_external ||
           (!function->unit->is_typed && !g_str_has_suffix(function->source->path, ".c"));
}

Linker *linker_new(Arena *arena, const GPtrArray *units, GPtrArray *functions)
{
    Linker *self = ARENA_NEW(arena, Linker, 1);
    *self =
        (Linker){arena,
                 arena_map_by_name(arena),
                 arena_map_by_name(arena),
                 arena_map_by_address(arena),
                 arena_map_by_address(arena),
                 arena_map_by_address(arena),
                 arena_adopt(arena, g_string_chunk_new(4096), (GDestroyNotify)g_string_chunk_free)};
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_place, has_same_place);
    FOR_EACH (Unit, unit, units) {
        FOR_EACH (Function, function, unit->functions) {
            Function *first = g_hash_table_lookup(seen, function);
            if (first) {
                g_hash_table_insert(self->representatives, function, first);
                continue;
            }
            g_hash_table_add(seen, function);
            g_ptr_array_add(functions, function);
            enter(self, self->by_name, function);
            if (is_exported(function))
                enter(self, self->exported, function);
        }
    }
    g_ptr_array_sort(functions, function_compare);
    return self;
}

const Function *linker_representative(const Linker *self, const Function *function)
{
    const Function *first = g_hash_table_lookup(self->representatives, function);
    return first ? first : function;
}

const Definition *linker_named(const Linker *self, const char *name)
{
    return g_hash_table_lookup(self->by_name, name);
}

static size_t shared_folders(const char *left, const char *right)
{
    size_t count = 0;
    for (; *left && *left == *right; left++, right++)
        count += *left == '/';
    return count;
}

static Definition *nearest(Linker *self, const Unit *unit, const Definition *candidates)
{
    const Source *main_file = unit->sources->pdata[0];
    Definition *best = NULL;
    size_t most = 0;
    for (; candidates; candidates = candidates->next) {
        size_t shared = shared_folders(main_file->path, candidates->function->source->path);
        if (shared >= most)
            best = prepend(self, candidates->function, shared == most ? best : NULL);
        most = MAX(most, shared);
    }
    return best;
}

/* Without the preprocessor, a file may define a function once per branch of an #if. */
static Definition *own_definitions(Linker *self, const Function *function)
{
    Definition *all = prepend(self, linker_representative(self, function), NULL);
    if (function->unit->is_typed)
        return all;
    for (const Definition *other = linker_named(self, function->name); other; other = other->next)
        if (other->function->unit == function->unit && other->function != function)
            all->next = prepend(self, other->function, all->next);
    return all;
}

const Definition *linker_resolve(Linker *self, const Unit *unit, const Symbol *symbol)
{
    const Function *own = symbol->definition;
    if (!own && !symbol->is_external)
        return NULL;
    Definition *found = g_hash_table_lookup(own ? self->by_name : self->exported, symbol->name);
    if (!found || !found->next)
        return found;
    Definition *chosen = g_hash_table_lookup(self->resolved, symbol);
    if (!chosen) {
        chosen = own ? own_definitions(self, own) : nearest(self, unit, found);
        g_hash_table_insert(self->resolved, (void *)symbol, chosen);
    }
    return chosen;
}

bool linker_is_ambiguous(const Linker *self, const Symbol *symbol)
{
    if (symbol->definition)
        return false;
    const Definition *found = g_hash_table_lookup(self->exported, symbol->name);
    return found && found->next;
}

static Entity entity_named(Linker *self, char *name)
{
    Entity entity = g_string_chunk_insert_const(self->entity_names, name);
    g_free(name);
    return entity;
}

static char *untyped_field_name(const Unit *unit, const char *name)
{
    const char *path = ((const Source *)unit->sources->pdata[0])->path;
    const char *slash = strrchr(path, '/');
    return g_strdup_printf("%.*s/.%s", slash ? (int)(slash - path) : 0, path, name);
}

static char *entity_name(const Unit *unit, const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_FIELD)
        return symbol->record ? g_strconcat(symbol->record, ".", symbol->name, NULL)
                              : untyped_field_name(unit, symbol->name);
    if (symbol->is_external || !symbol->place.source)
        return g_strdup(symbol->name);
    return g_strdup_printf("%s:%u:%s", symbol->place.source->path, symbol->place.offset,
                           symbol->name);
}

Entity linker_entity(Linker *self, const Unit *unit, const Symbol *symbol)
{
    if (symbol_is_local(symbol))
        return symbol;
    Entity entity = g_hash_table_lookup(self->entities, symbol);
    if (!entity) {
        entity = entity_named(self, entity_name(unit, symbol));
        g_hash_table_insert(self->entities, (void *)symbol, (void *)entity);
    }
    return entity;
}

Entity linker_field(Linker *self, const Unit *unit, const Node *node)
{
    if (node->symbol)
        return linker_entity(self, unit, node->symbol);
    return node->name ? entity_named(self, untyped_field_name(unit, node->name)) : NULL;
}
