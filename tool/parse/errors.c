#include "tool/parse/errors.h"

#include <string.h>

enum { LONGEST_QUOTED_LINE = 400 };

Parsed parsed_new(const Job *job)
{
    Unit *unit = unit_new();
    if (job->flags)
        unit->flags =
            arena_adopt(unit->arena, g_strdupv((char **)job->flags), (GDestroyNotify)g_strfreev);
    unit->compiler = job->compiler;
    return (Parsed){unit, arena_list(unit->arena)};
}

static const char *render(Arena *arena, Place place, const char *message)
{
    if (!place.source)
        return arena_format(arena, "error: %s\n", message);
    GString *text = arena_string(arena);
    g_string_printf(text, "%s:%u:%u: error: %s\n", place.source->path,
                    source_line(place.source, place.offset),
                    source_column(place.source, place.offset), message);
    Span line = source_line_span(place.source, place.offset);
    if (line.end - line.begin > LONGEST_QUOTED_LINE)
        return text->str;
    g_string_append_len(text, place.source->text + line.begin, line.end - line.begin);
    g_string_append_c(text, '\n');
    for (uint32_t i = line.begin; i < place.offset; i++)
        if ((place.source->text[i] & 0xC0) != 0x80) /* one column per UTF-8 character */
            g_string_append_c(text, place.source->text[i] == '\t' ? '\t' : ' ');
    return g_string_append(text, "^\n")->str;
}

void parsed_add_error(Parsed *self, Place place, const char *message)
{
    Arena *arena = self->unit->arena;
    ParseError *error = ARENA_NEW(arena, ParseError, 1);
    *error =
        (ParseError){place.source ? place.source->path : NULL, place.offset,
                     arena_text(arena, message, strlen(message)), render(arena, place, message)};
    g_ptr_array_add(self->errors, error);
}

void parsed_add_too_deep(Parsed *self, Place place)
{
    parsed_add_error(self, place,
                     arena_format(self->unit->arena,
                                  "code is nested more than %d levels deep, which is the limit",
                                  NODE_MAX_DEPTH));
}

void parsed_drop_trees_after_error(Parsed *self)
{
    if (self->errors->len == 0)
        return;
    g_ptr_array_set_size(self->unit->functions, 0);
    g_ptr_array_set_size(self->unit->globals, 0);
}
