/* One line per recursive function, "RULE FUNCTION FILE", with no line numbers or hashes of code, so
 * edits do not disturb it and it merges like source. A finding is known unless it has become worse,
 * or holds a cycle that passes through none of the recorded functions. */
#include "tool/check/baseline.h"

#include <string.h>

static const char header[] = "unrecurse baseline ", version[] = "1";

static const char *relative_path(Arena *arena, const char *path, const char *folder)
{
    GString *relative = arena_string(arena);
    for (; !path_below(path, folder); folder = path_folder(arena, folder))
        g_string_append(relative, "../");
    const char *rest = path_below(path, folder);
    append_harmless(relative, rest, strlen(rest));
    return relative->str;
}

static const char *key_of(Arena *arena, const char *folder, const Function *function)
{
    return arena_format(arena, "%s %s", function->name,
                        relative_path(arena, function->source->path, folder));
}

static const Diagnostic *read_entry(Baseline *self, Arena *arena, Place place, const char *line)
{
    g_auto(GStrv) parts = g_regex_split_simple("^(\\S+)\\s+(\\S+)\\s+", line, G_REGEX_RAW, 0);
    if (g_strv_length(parts) != 4)
        return diagnostic_error(arena, place, "expected 'RULE FUNCTION FILE' in the baseline");
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        if (strcmp(parts[1], rule_text(rule)->name) == 0) {
            g_hash_table_insert(self->rules, arena_format(arena, "%s %s", parts[2], parts[3]),
                                GUINT_TO_POINTER(rule + 1));
            return NULL;
        }
    }
    return diagnostic_error(arena, place, "unknown rule '%s' in the baseline", parts[1]);
}

static const Diagnostic *missing_header(Arena *arena, Place place)
{
    return diagnostic_error(arena, place,
                            "a baseline begins with '%s%s'; make one with --write-baseline", header,
                            version);
}

static const Diagnostic *read_header(Arena *arena, Place place, const char *line)
{
    if (!g_str_has_prefix(line, header))
        return missing_header(arena, place);
    if (strcmp(line + strlen(header), version) != 0)
        return diagnostic_error(arena, place,
                                "this unrecurse reads version %s of the baseline, not '%s'",
                                version, line + strlen(header));
    return NULL;
}

const Diagnostic *baseline_read(Baseline *self, Arena *arena, const char *path)
{
    *self = (Baseline){path_folder(arena, path), arena_map_by_name(arena)};
    g_autofree char *text = NULL;
    g_autoptr(GError) failure = NULL;
    size_t length;
    if (!g_file_get_contents(path, &text, &length, &failure))
        return diagnostic_error(arena, NO_PLACE,
                                "cannot read the baseline: %s; make one with --write-baseline",
                                failure->message);
    const Source *source = source_new(arena, path, text, length);
    bool has_header = false;
    uint32_t begin = text_mark_length(text);
    for (uint32_t end; begin < length; begin = end + 1) {
        end = begin + (uint32_t)strcspn(text + begin, "\r\n");
        const char *line = g_strstrip(source_text(source, (Span){begin, end}, arena));
        if (!*line || *line == '#')
            continue;
        Place place = {source, begin};
        const Diagnostic *error =
            has_header ? read_entry(self, arena, place, line) : read_header(arena, place, line);
        if (error)
            return error;
        has_header = true;
    }
    return has_header ? NULL : missing_header(arena, (Place){source, 0});
}

static bool is_no_worse(Rule now, Rule before)
{
    static const int gravity[RULE_COUNT] = {
        [RULE_ANY] = 0, [RULE_TOO_DEEP] = 1, [RULE_UNBOUNDED] = 2, [RULE_INFINITE] = 3};
    return gravity[now] <= gravity[before];
}

void baseline_apply(const Baseline *self, Report *report)
{
    FOR_EACH (Item, item, report->items) {
        if (item->standing != STANDING_FINDING)
            continue;
        g_autoptr(Arena) scratch = arena_new();
        GPtrArray *newcomers = arena_list(scratch);
        FOR_EACH (Function, member, item->cycle->members) {
            unsigned entry = GPOINTER_TO_UINT(
                g_hash_table_lookup(self->rules, key_of(scratch, self->folder, member)));
            if (!entry || !is_no_worse(item->rule, (Rule)(entry - 1)))
                g_ptr_array_add(newcomers, member);
        }
        if (cycles_find(scratch, newcomers, item->cycle->calls)->len == 0)
            item->standing = STANDING_KNOWN;
    }
}

static int compare_lines(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

const Diagnostic *baseline_write(const Report *report, const char *path)
{
    Arena *arena = report->arena;
    g_autofree char *old = NULL;
    if (g_file_test(path, G_FILE_TEST_EXISTS) &&
        (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
         !g_file_get_contents(path, &old, NULL, NULL) || (*old && !strstr(old, header))))
        return diagnostic_error(arena, NO_PLACE, "%s is not a baseline, and is left as it is",
                                path_names_show(report->names, path));
    GPtrArray *lines = arena_list(arena);
    FOR_EACH (Item, item, report->items)
        if (item->standing == STANDING_FINDING)
            FOR_EACH (Function, member, item->cycle->members)
                g_ptr_array_add(lines,
                                arena_format(arena, "%s %s\n", rule_text(item->rule)->name,
                                             key_of(arena, path_folder(arena, path), member)));
    g_ptr_array_sort(lines, compare_lines);
    GString *text = arena_string(arena);
    g_string_printf(text, "%s%s\n", header, version);
    FOR_EACH (char, line, lines)
        g_string_append(text, line);
    g_autoptr(GError) failure = NULL;
    if (!g_file_set_contents(path, text->str, (gssize)text->len, &failure))
        return diagnostic_error(arena, NO_PLACE, "cannot write the baseline: %s", failure->message);
    return NULL;
}
