#include "tool/report/diagnostic.h"

#include <string.h>
#include <unistd.h>

/* Generated code has lines of megabytes, so only this many bytes are shown around the caret. */
enum { SHOWN_BEFORE = 120, SHOWN_AFTER = 120, TAB_WIDTH = 8 };

#define FORMAT_ARGUMENTS(text, format)                                                             \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_autofree char *text = g_strdup_vprintf(format, arguments);                                   \
    va_end(arguments)

const Diagnostic *diagnostic_error(Arena *arena, Place place, const char *format, ...)
{
    FORMAT_ARGUMENTS(message, format);
    Diagnostic *self = ARENA_NEW(arena, Diagnostic, 1);
    *self = (Diagnostic){.severity = SEVERITY_ERROR,
                         .place = place,
                         .message = arena_text(arena, message, strlen(message))};
    return self;
}

Console console_open(FILE *stream, PathNames *names)
{
    const char *no_colour = g_getenv("NO_COLOR");
    bool is_refused = (no_colour && *no_colour) || g_strcmp0(g_getenv("TERM"), "dumb") == 0;
    return (Console){stream, isatty(fileno(stream)) && !is_refused, names};
}

static bool changes_direction(gunichar character)
{
    return (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

/* Returns the column that the text ends in. */
static size_t append_from_column(GString *out, const char *text, size_t length, size_t column)
{
    for (const char *end = text + length; text < end;) {
        gunichar character = g_utf8_get_char_validated(text, end - text);
        bool is_valid = g_unichar_validate(character);
        const char *next = is_valid ? g_utf8_next_char(text) : text + 1;
        size_t before = out->len;
        if (is_valid && !g_unichar_iscntrl(character) && !changes_direction(character)) {
            g_string_append_len(out, text, next - text);
            column += g_unichar_iszerowidth(character) ? 0 : g_unichar_iswide(character) ? 2 : 1;
        } else {
            if (character == '\t')
                g_string_append_printf(out, "%*s", (int)(TAB_WIDTH - column % TAB_WIDTH), "");
            else if (is_valid)
                g_string_append_printf(out, "<U+%04X>", character);
            else
                g_string_append_printf(out, "<%02X>", (unsigned char)*text);
            column += out->len - before;
        }
        text = next;
    }
    return column;
}

void append_harmless(GString *out, const char *text, size_t length)
{
    append_from_column(out, text, length, 0);
}

static void append_colour(const Console *self, GString *out, const char *code)
{
    if (self->has_colour)
        g_string_append_printf(out, "\033[%sm", code);
}

static void append_source_line(const Console *self, GString *out, Place place)
{
    const char *text = place.source->text;
    Span line = source_line_span(place.source, place.offset);
    if (line.begin == 0)
        line.begin = text_mark_length(text);
    uint32_t caret = CLAMP(place.offset, line.begin, line.end);
    uint32_t begin = caret - MIN(caret - line.begin, SHOWN_BEFORE);
    uint32_t end = caret + MIN(line.end - caret, SHOWN_AFTER);

    size_t before = out->len;
    g_string_append_printf(out, "%5u ", source_line(place.source, place.offset));
    int margin = (int)(out->len - before);
    const char *lead = begin > line.begin ? "..." : "";
    g_string_append_printf(out, "| %s", lead);
    size_t column = append_from_column(out, text + begin, caret - begin, strlen(lead));
    append_from_column(out, text + caret, end - caret, column);
    g_string_append_printf(out, "%s\n%*s| %*s", end < line.end ? "..." : "", margin, "",
                           (int)column, "");
    append_colour(self, out, "1;32");
    g_string_append_c(out, '^');
    append_colour(self, out, "0");
    g_string_append_c(out, '\n');
}

void console_print(const Console *self, const Diagnostic *diagnostic)
{
    static const struct {
        const char *name, *colour;
    } severities[] = {{"note", "1;36"}, {"warning", "1;35"}, {"error", "1;31"}};

    g_autoptr(GString) out = g_string_new(NULL);
    Place place = diagnostic->place;
    append_colour(self, out, "1");
    if (place.source) {
        const char *path = path_names_show(self->names, place.source->path);
        append_harmless(out, path, strlen(path));
        g_string_append_printf(out, ":%u:%u: ", source_line(place.source, place.offset),
                               source_column(place.source, place.offset));
    } else {
        g_string_append(out, "unrecurse: ");
    }
    append_colour(self, out, severities[diagnostic->severity].colour);
    g_string_append_printf(out, "%s: ", severities[diagnostic->severity].name);
    append_colour(self, out, "0");
    append_harmless(out, diagnostic->message, strlen(diagnostic->message));
    if (diagnostic->rule)
        g_string_append_printf(out, " [%s]", diagnostic->rule);
    g_string_append_c(out, '\n');
    if (place.source && !diagnostic->omits_source_line)
        append_source_line(self, out, place);
    fputs(out->str, self->stream);
}

void console_say(const Console *self, Severity severity, Place place, const char *format, ...)
{
    FORMAT_ARGUMENTS(message, format);
    console_print(self, &(Diagnostic){.severity = severity, .place = place, .message = message});
}

void console_line(const Console *self, const char *format, ...)
{
    FORMAT_ARGUMENTS(text, format);
    g_autoptr(GString) out = g_string_new(NULL);
    append_harmless(out, text, strlen(text));
    fprintf(self->stream, "%s\n", out->str);
}
