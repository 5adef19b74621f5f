/* C text to a Unit, for tests. The text is the file /virtual/input.c. */
#ifndef TESTS_UNIT_PARSE_TEXT_H
#define TESTS_UNIT_PARSE_TEXT_H

#include "tool/parse/parse.h"

#include <string.h>

/* `flags` is NULL-terminated. The result may hold errors. */
static inline Parsed parse_text_with_flags(const char *text, const char *const *flags)
{
    Job job = {.path = "/virtual/input.c", .directory = "/", .flags = flags};
    g_autoptr(GString) contents = g_string_new(text);
    g_autoptr(GHashTable) overlay = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(overlay, (char *)job.path, contents);
    return parse_with_clang(&job, overlay);
}

/* Aborts if the text does not compile. The caller frees the unit. */
static inline Unit *parse_text(const char *text)
{
    Parsed parsed = parse_text_with_flags(text, (const char *const[]){NULL});
    FOR_EACH (const ParseError, error, parsed.errors)
        g_error("%s", error->rendered);
    return parsed.unit;
}

/* Aborts if there is none. */
static inline Function *function_named(const Unit *unit, const char *name)
{
    FOR_EACH (Function, function, unit->functions)
        if (strcmp(function->name, name) == 0)
            return function;
    g_error("no function named %s", name);
}

#endif
