#include "rewriters/session.h"

#include "rewriters/runtime/support.h"

Session *session_new(Arena *arena, const GPtrArray *units)
{
    Session *self = ARENA_NEW(arena, Session, 1);
    self->arena = arena;
    self->units = units;
    self->macros = arena_map_by_address(arena);
    self->variances = arena_map_by_address(arena);
    self->words = arena_map_by_address(arena);
    self->effects = arena_map_by_address(arena);
    self->global_names = arena_map_by_name(arena);
    self->prefix = support_choose_prefix(self);
    return self;
}

Macros *session_macros(Session *self, const Unit *unit)
{
    Macros *macros = g_hash_table_lookup(self->macros, unit);
    if (!macros) {
        macros = macros_read(self->arena, unit);
        g_hash_table_insert(self->macros, (void *)unit, macros);
    }
    return macros;
}

unsigned session_variance(Session *self, const Unit *unit, const char *name)
{
    GHashTable *variances = g_hash_table_lookup(self->variances, unit);
    if (!variances) {
        variances = variance_read(self->arena, unit, session_macros(self, unit));
        g_hash_table_insert(self->variances, (void *)unit, variances);
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(variances, name));
}

bool session_function_varies(Session *self, const Function *function)
{
    Macros *macros = session_macros(self, function->unit);
    return directives_within(macros_directives(macros, function->source), function->span) ||
           macros_vary_in(macros, function->source, function->body->span) ||
           (session_variance(self, function->unit, function->name) & VARIANCE_REDEFINED);
}

GHashTable *session_words(Session *self, const Source *source)
{
    GHashTable *words = g_hash_table_lookup(self->words, source);
    if (!words) {
        words = arena_map_by_name(self->arena);
        text_collect_words(self->arena, words, source->text, (Span){0, source->length});
        g_hash_table_insert(self->words, (void *)source, words);
    }
    return words;
}

unsigned session_line(const Session *self, const Source *source, uint32_t offset)
{
    return self->original_line ? self->original_line(self->context, source, offset)
                               : source_line(source, offset);
}
