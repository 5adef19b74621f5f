#include "tool/verdict/names.h"

#include "rewriters/model/lexer.h"

#include <string.h>

/* `parts` is NULL-terminated. */
static bool has_part(const char *name, const char *const *parts)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (; *parts; parts++)
        if (strstr(lower, *parts))
            return true;
    return false;
}

static bool is_end_of_range(const char *name)
{
    return word_is_any(name, "INT_MAX UINT_MAX LONG_MAX ULONG_MAX SIZE_MAX INT32_MAX UINT32_MAX "
                             "INT64_MAX UINT64_MAX INT_MIN");
}

bool name_is_depth(const char *name)
{
    static const char *const parts[] = {"depth",   "level",    "lvl",    "nest", "recurs", "retr",
                                        "attempt", "redirect", "budget", "fuel", NULL};
    return has_part(name, parts) || word_is_any(name, "d tries hops ttl");
}

bool name_is_limit(const char *name)
{
    static const char *const parts[] = {"max", "limit", "allowed", "threshold", "budget", NULL};
    return (has_part(name, parts) && !is_end_of_range(name)) || word_is_any(name, "lim cap bound");
}

bool name_is_allowance(const char *name)
{
    static const char *const parts[] = {"left", "remain", "fuel", NULL};
    return name_is_depth(name) && (name_is_limit(name) || has_part(name, parts));
}

bool name_is_macro(const char *name)
{
    return !is_end_of_range(name) && g_ascii_isupper(name[0]) &&
           !strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
}
