#include "tool/report/quantity.h"

#include <inttypes.h>

const char *say_number(Arena *arena, uint64_t number)
{
    GString *text = arena_string(arena);
    g_string_printf(text, "%" PRIu64, number);
    for (gssize end = (gssize)text->len - 3; end > 0; end -= 3)
        g_string_insert_c(text, end, ',');
    return text->str;
}

const char *say_count(Arena *arena, uint64_t number, const char *noun)
{
    return arena_format(arena, "%s %s%s", say_number(arena, number), noun, number == 1 ? "" : "s");
}

const char *say_bytes(Arena *arena, double bytes)
{
    if (bytes < KIB)
        return say_count(arena, (uint64_t)bytes, "byte");
    return arena_format(arena, bytes < 100 * (bytes < MIB ? KIB : MIB) ? "%.3g %s" : "%.0f %s",
                        bytes / (bytes < MIB ? KIB : MIB), bytes < MIB ? "KiB" : "MiB");
}
