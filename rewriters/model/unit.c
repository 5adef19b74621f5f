#include "rewriters/model/unit.h"

Unit *unit_new(void)
{
    static const char *const no_flags[] = {NULL};
    Arena *arena = arena_new();
    Unit *self = ARENA_NEW(arena, Unit, 1);
    self->arena = arena;
    self->sources = arena_list(arena);
    self->functions = arena_list(arena);
    self->globals = arena_list(arena);
    self->names = arena_map_by_name(arena);
    self->macros = arena_map_by_name(arena);
    self->flags = no_flags;
    return self;
}

void unit_free(Unit *self)
{
    arena_free(self->arena);
}
