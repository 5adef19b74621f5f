/* GKeyFile is not used because it does not know on which line a key stands. */
#include "tool/config/config.h"

#include "rewriters/model/lexer.h"
#include "tool/config/value.h"

#include <string.h>

static const char plain_sections[] = "rewrite check targets";
static const char named_sections[] = "function";
static const char supported_version[] = "1";

typedef struct Reader {
    Config *config;
    Arena *arena;
    const Source *source;
    ConfigEntry current; /* holds the open section */
} Reader;

const char *config_find(Arena *arena, const char *folder)
{
    static const char *const names[] = {".unrecurse.ini", "unrecurse.ini", NULL};
    return path_find_above(arena, folder, names);
}

static Span trim(const char *text, Span span)
{
    while (span.begin < span.end && g_ascii_isspace(text[span.begin]))
        span.begin++;
    while (span.begin < span.end && g_ascii_isspace(text[span.end - 1]))
        span.end--;
    return span;
}

/* A comment starts at a '#' or ';' that begins the line or follows a space, outside quotes. */
static Span without_comment(const char *text, Span line)
{
    char quote = 0;
    for (uint32_t i = line.begin; i < line.end; i++) {
        if (quote && text[i] == '\\')
            i++;
        else if (quote && text[i] == quote)
            quote = 0;
        else if (!quote && (text[i] == '"' || text[i] == '\''))
            quote = text[i];
        else if (!quote && (text[i] == '#' || text[i] == ';') &&
                 (i == line.begin || g_ascii_isspace(text[i - 1])))
            line.end = i;
    }
    return trim(text, line);
}

static const char *take(const Reader *self, Span span, Place *place)
{
    span = trim(self->source->text, span);
    *place = (Place){self->source, span.begin};
    return source_text(self->source, span, self->arena);
}

static const Diagnostic *read_section(Reader *self, Span line)
{
    const char *text = self->source->text;
    if (text[line.end - 1] != ']')
        return diagnostic_error(self->arena, (Place){self->source, line.end},
                                "expected ']' at the end of the section's name");
    Span inside = trim(text, (Span){line.begin + 1, line.end - 1});
    uint32_t gap = MIN(inside.begin + (uint32_t)strcspn(text + inside.begin, " \t"), inside.end);
    ConfigEntry *current = &self->current;
    Place place;
    current->section = take(self, (Span){inside.begin, gap}, &place);
    current->subject = take(self, (Span){gap, inside.end}, &current->subject_place);
    if (!*current->subject)
        current->subject = NULL;
    if (word_is_any(current->section, current->subject ? named_sections : plain_sections))
        return NULL;
    return diagnostic_error(self->arena, place,
                            "unknown section [%s]; the sections are %s, and %s NAME",
                            source_text(self->source, inside, self->arena),
                            value_list_choices(self->arena, plain_sections), named_sections);
}

static const Diagnostic *read_entry(Reader *self, Span line)
{
    const char *text = self->source->text;
    const char *equals = memchr(text + line.begin, '=', line.end - line.begin);
    if (!equals || equals == text + line.begin)
        return diagnostic_error(self->arena, (Place){self->source, line.begin},
                                "expected 'key = value' or '[section]'");
    uint32_t split = (uint32_t)(equals - text);
    ConfigEntry *entry = ARENA_NEW(self->arena, ConfigEntry, 1);
    *entry = self->current;
    entry->key = take(self, (Span){line.begin, split}, &entry->key_place);
    entry->literal_value = take(self, (Span){split + 1, line.end}, &entry->value_place);
    entry->value = value_unquote(self->arena, entry->literal_value);
    g_ptr_array_add(self->config->entries, entry);
    return NULL;
}

static const Diagnostic *read_lines(Reader *self)
{
    const char *text = self->source->text;
    if (strlen(text) < self->source->length)
        return diagnostic_error(self->arena, (Place){self->source, (uint32_t)strlen(text)},
                                "the file holds a NUL byte, as UTF-16 does; save it as UTF-8");
    uint32_t begin = text_mark_length(text);
    while (begin < self->source->length) {
        uint32_t end = begin + (uint32_t)strcspn(text + begin, "\r\n");
        Span line = without_comment(text, (Span){begin, end});
        begin = end + 1;
        if (line.begin == line.end)
            continue;
        const Diagnostic *error =
            text[line.begin] == '[' ? read_section(self, line) : read_entry(self, line);
        if (error)
            return error;
    }
    return NULL;
}

/* Comes before other mistakes, which a later version may explain. */
static const Diagnostic *check_version(const Config *self, Arena *arena)
{
    FOR_EACH (const ConfigEntry, entry, self->entries)
        if (!*entry->section && strcmp(entry->key, "version") == 0 &&
            strcmp(entry->value, supported_version) != 0)
            return diagnostic_error(arena, entry->value_place,
                                    "this unrecurse reads version %s of the config, not '%s'",
                                    supported_version, entry->value);
    return NULL;
}

static const Diagnostic *read_top_level(Config *self, Arena *arena)
{
    GPtrArray *entries = config_section(self, arena, "");
    FOR_EACH (const ConfigEntry, entry, entries) {
        const Diagnostic *error = config_expect_key(entry, arena, "version exclude");
        if (error)
            return error;
        if (strcmp(entry->key, "exclude") == 0)
            g_ptr_array_extend(self->excludes, value_split(arena, entry->value), NULL, NULL);
    }
    return NULL;
}

const Diagnostic *config_read(Config *self, Arena *arena, const char *path)
{
    *self = (Config){.entries = arena_list(arena), .excludes = arena_list(arena)};
    if (!path)
        return NULL;
    g_autofree char *text = NULL;
    g_autoptr(GError) failure = NULL;
    size_t length;
    if (!g_file_get_contents(path, &text, &length, &failure))
        return diagnostic_error(arena, NO_PLACE, "cannot read the config: %s", failure->message);
    self->folder = path_resolve(arena, NULL, path_folder(arena, path));
    self->path = path_resolve(arena, NULL, path);
    const Source *source = source_new(arena, self->path, text, length);
    const Diagnostic *syntax_error = read_lines(&(Reader){self, arena, source, {.section = ""}});
    const Diagnostic *error = check_version(self, arena);
    if (error || syntax_error)
        return error ? error : syntax_error;
    return read_top_level(self, arena);
}

GPtrArray *config_section(const Config *self, Arena *arena, const char *section)
{
    GPtrArray *entries = arena_list(arena);
    FOR_EACH (ConfigEntry, entry, self->entries)
        if (strcmp(entry->section, section) == 0)
            g_ptr_array_add(entries, entry);
    return entries;
}

const Diagnostic *config_expect_key(const ConfigEntry *entry, Arena *arena, const char *keys)
{
    if (word_is_any(entry->key, keys))
        return NULL;
    const char *where =
        *entry->section ? arena_format(arena, "in [%s]", entry->section) : "before any section";
    return diagnostic_error(arena, entry->key_place, "unknown key '%s' %s; the keys are %s",
                            entry->key, where, value_list_choices(arena, keys));
}
