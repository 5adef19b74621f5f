#include "rewriters/model/arena.h"

#include <stdalign.h>
#include <string.h>

/* Blocks grow, as a large project has tens of thousands of arenas that hold next to nothing. */
enum { FIRST_BLOCK_SIZE = 1024, BLOCK_SIZE = 32 * 1024 };

typedef struct Adopted {
    void *object;
    GDestroyNotify destroy;
} Adopted;

struct Arena {
    char *next;
    size_t room, block_size;
    GArray *adopted;
};

Arena *arena_new(void)
{
    Arena *self = g_new0(Arena, 1);
    self->adopted = g_array_new(false, false, sizeof(Adopted));
    return self;
}

/* unrecurse: allow: an arena may own units, whose arenas own none */
void arena_free(Arena *self)
{
    for (guint i = self->adopted->len; i-- > 0;) {
        Adopted adopted = g_array_index(self->adopted, Adopted, i);
        adopted.destroy(adopted.object);
    }
    g_array_unref(self->adopted);
    g_free(self);
}

void *arena_adopt(Arena *self, void *object, GDestroyNotify destroy)
{
    Adopted adopted = {object, destroy};
    g_array_append_val(self->adopted, adopted);
    return object;
}

void *arena_allocate(Arena *self, size_t size)
{
    size = (MAX(size, 1) + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (size > BLOCK_SIZE / 4)
        return arena_adopt(self, g_malloc0(size), g_free);
    if (size > self->room) {
        self->block_size = CLAMP(2 * self->block_size, MAX(size, FIRST_BLOCK_SIZE), BLOCK_SIZE);
        self->next = arena_adopt(self, g_malloc0(self->block_size), g_free);
        self->room = self->block_size;
    }
    self->room -= size;
    self->next += size;
    return self->next - size;
}

char *arena_text(Arena *self, const char *text, size_t length)
{
    return memcpy(arena_allocate(self, length + 1), text, length);
}

char *arena_format(Arena *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_adopt(self, text, g_free);
}

GPtrArray *arena_list(Arena *self)
{
    return arena_adopt(self, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

GArray *arena_array(Arena *self, size_t element_size)
{
    return arena_adopt(self, g_array_new(false, true, element_size), (GDestroyNotify)g_array_unref);
}

static void free_string(void *string)
{
    g_string_free(string, true);
}

GString *arena_string(Arena *self)
{
    return arena_adopt(self, g_string_new(NULL), free_string);
}

GHashTable *arena_map_by_name(Arena *self)
{
    return arena_adopt(self, g_hash_table_new(g_str_hash, g_str_equal),
                       (GDestroyNotify)g_hash_table_unref);
}

GHashTable *arena_map_by_address(Arena *self)
{
    return arena_adopt(self, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
}
