/* Memory that is freed all at once. An arena is used by one thread at a time. */
#ifndef REWRITERS_MODEL_ARENA_H
#define REWRITERS_MODEL_ARENA_H

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

/* Zeroed memory. */
void *arena_allocate(Arena *self, size_t size);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_allocate((arena), sizeof(Type) * (count)))

char *arena_text(Arena *self, const char *text, size_t length);
char *arena_format(Arena *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Calls `destroy(object)` when the arena is freed. Returns `object`. */
void *arena_adopt(Arena *self, void *object, GDestroyNotify destroy);
GPtrArray *arena_list(Arena *self);
GArray *arena_array(Arena *self, size_t element_size);
GString *arena_string(Arena *self);
GHashTable *arena_map_by_name(Arena *self);
GHashTable *arena_map_by_address(Arena *self);

/* Visits a GPtrArray in order, elements added on the way included. Elements are never NULL. */
#define FOR_EACH(Type, item, list)                                                                 \
    for (Type * item, *item##_once = (void *)(list); item##_once; item##_once = NULL)              \
        for (guint item##_index = 0;                                                               \
             item##_index < (list)->len && (item = (list)->pdata[item##_index]); item##_index++)

#endif
