#include "tool/config/value.h"

#include "rewriters/model/lexer.h"

#include <errno.h>
#include <string.h>

const Diagnostic *value_mistake(Value self, Arena *arena, const char *what)
{
    return diagnostic_error(arena, self.place, "%s takes %s, not '%s'", self.name, what, self.text);
}

/* Returns 0 when there is no number or it is too large. */
static uint64_t leading_number(const char *text, char **rest)
{
    errno = 0;
    uint64_t number = g_ascii_strtoull(text, rest, 10);
    return g_ascii_isdigit(*text) && errno == 0 && number <= INT64_MAX ? number : 0;
}

const Diagnostic *value_count(Value self, Arena *arena, uint64_t *count)
{
    char *rest;
    *count = leading_number(self.text, &rest);
    return *count && !*rest ? NULL : value_mistake(self, arena, "a positive whole number");
}

const Diagnostic *value_size(Value self, Arena *arena, uint64_t *bytes)
{
    static const char *const units[] = {"b", "k kb kib", "m mb mib", "g gb gib"};
    char *rest;
    uint64_t number = leading_number(self.text, &rest);
    g_autofree char *unit = g_strchug(g_ascii_strdown(*rest ? rest : "b", -1));
    for (unsigned power = 0; number && power < G_N_ELEMENTS(units); power++) {
        if (word_is_any(unit, units[power]) && number <= (uint64_t)INT64_MAX >> 10 * power) {
            *bytes = number << 10 * power;
            return NULL;
        }
    }
    return value_mistake(self, arena, "a size such as 4096, 64K, 8M or 1G");
}

const Diagnostic *value_boolean(Value self, Arena *arena, bool *truth)
{
    g_autofree char *word = g_ascii_strdown(self.text, -1);
    *truth = word_is_any(word, "true yes on 1");
    if (*truth || word_is_any(word, "false no off 0"))
        return NULL;
    return value_mistake(self, arena, "true or false");
}

const Diagnostic *value_choice(Value self, Arena *arena, const char *choices, unsigned *index)
{
    g_auto(GStrv) words = g_strsplit(choices, " ", -1);
    for (*index = 0; words[*index]; ++*index)
        if (strcmp(words[*index], self.text) == 0)
            return NULL;
    return value_mistake(self, arena,
                         arena_format(arena, "one of %s", value_list_choices(arena, choices)));
}

const char *value_list_choices(Arena *arena, const char *choices)
{
    GString *list = g_string_append(arena_string(arena), choices);
    g_string_replace(list, " ", ", ", 0);
    return list->str;
}

const char *value_unquote(Arena *arena, const char *text)
{
    const char *closing = text[0] == '"' ? strchr(text + 1, '"') : NULL;
    return closing && !closing[1] ? arena_text(arena, text + 1, strlen(text) - 2) : text;
}

GPtrArray *value_split(Arena *arena, const char *text)
{
    GPtrArray *items = arena_list(arena);
    char **parts = arena_adopt(arena, g_strsplit(text, ",", -1), (GDestroyNotify)g_strfreev);
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part))
            g_ptr_array_add(items, (char *)value_unquote(arena, *part));
    return items;
}
