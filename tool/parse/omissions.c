/* The survey keeps no text, so a function is known by its file and the hash of its name. */
#include "tool/parse/omissions.h"

#include "tool/parse/treesitter/outline.h"

#include <string.h>

struct Omissions {
    Arena *arena;
    GHashTable *files; /* a path to a table from the hash of a name to its Omission flags */
};

Omissions *omissions_new(Arena *arena)
{
    Omissions *self = ARENA_NEW(arena, Omissions, 1);
    *self = (Omissions){arena, arena_map_by_name(arena)};
    return self;
}

void omissions_add(Omissions *self, const char *path, guint name_hash, unsigned omitted)
{
    GHashTable *names = g_hash_table_lookup(self->files, path);
    if (!names)
        g_hash_table_insert(self->files, arena_text(self->arena, path, strlen(path)),
                            names = arena_map_by_address(self->arena));
    omitted |= GPOINTER_TO_UINT(g_hash_table_lookup(names, GUINT_TO_POINTER(name_hash)));
    g_hash_table_insert(names, GUINT_TO_POINTER(name_hash), GUINT_TO_POINTER(omitted));
}

bool omissions_has(const Omissions *self, const Function *function, Omission omission)
{
    if (!self)
        return false;
    GHashTable *names = g_hash_table_lookup(self->files, function->source->path);
    Token name = {TOKEN_WORD, {0, (uint32_t)strlen(function->name)}, function->name};
    void *omitted = NULL;
    return !names ||
           !g_hash_table_lookup_extended(names, GUINT_TO_POINTER(token_hash(&name)), NULL,
                                         &omitted) ||
           (GPOINTER_TO_UINT(omitted) & omission);
}
