#include "tool/config/targets.h"

#include "tool/config/value.h"

GHashTable *declared_targets(Arena *arena, const Config *config)
{
    GHashTable *declared = arena_map_by_name(arena);
    const GPtrArray *entries = config_section(config, arena, "targets");
    FOR_EACH (ConfigEntry, entry, entries) {
        GPtrArray *targets = g_hash_table_lookup(declared, entry->key);
        if (!targets)
            g_hash_table_insert(declared, (void *)entry->key, targets = arena_list(arena));
        g_ptr_array_extend(targets, value_split(arena, entry->value), NULL, NULL);
    }
    return declared;
}
