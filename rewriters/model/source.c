#include "rewriters/model/source.h"

#include <string.h>

Source *source_new(Arena *arena, const char *path, const char *text, size_t length)
{
    Source *self = ARENA_NEW(arena, Source, 1);
    self->path = arena_text(arena, path, strlen(path));
    self->text = arena_text(arena, text, length);
    self->length = (uint32_t)length;
    self->invocations = arena_array(arena, sizeof(Invocation));
    self->skipped = arena_array(arena, sizeof(Span));
    self->line_starts = arena_array(arena, sizeof(uint32_t));
    return self;
}

static void index_lines(const Source *self)
{
    uint32_t start = 0;
    g_array_append_val(self->line_starts, start);
    while (start < self->length) {
        char byte = self->text[start++];
        if (byte == '\n' || (byte == '\r' && self->text[start] != '\n'))
            g_array_append_val(self->line_starts, start);
    }
}

unsigned source_line(const Source *self, uint32_t offset)
{
    if (self->line_starts->len == 0)
        index_lines(self);
    guint low = 0, high = self->line_starts->len;
    while (high - low > 1) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(self->line_starts, uint32_t, middle) <= offset)
            low = middle;
        else
            high = middle;
    }
    return low + 1;
}

Span source_line_span(const Source *self, uint32_t offset)
{
    unsigned line = source_line(self, offset);
    uint32_t begin = g_array_index(self->line_starts, uint32_t, line - 1);
    return (Span){begin, begin + (uint32_t)strcspn(self->text + begin, "\r\n")};
}

unsigned source_column(const Source *self, uint32_t offset)
{
    unsigned line = source_line(self, offset);
    return offset - g_array_index(self->line_starts, uint32_t, line - 1) + 1;
}

char *source_text(const Source *self, Span span, Arena *arena)
{
    return arena_text(arena, self->text + span.begin, span.end - span.begin);
}

const Invocation *source_invocation_at(const Source *self, uint32_t offset)
{
    guint low = 0, high = self->invocations->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        const Invocation *invocation = &g_array_index(self->invocations, Invocation, middle);
        if (span_holds(invocation->span, offset))
            return invocation;
        if (offset < invocation->span.begin)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

uint32_t text_mark_length(const char *text)
{
    return g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0;
}
