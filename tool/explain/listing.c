#include "tool/explain/listing.h"

#include "tool/report/diagnostic.h"

const char *harmless_lines(Arena *arena, const char *text, size_t length)
{
    GString *out = arena_string(arena);
    size_t begin = 0;
    for (size_t end = 0; end < length; end++) {
        if (text[end] != '\n' && text[end] != '\t')
            continue;
        bool is_crlf = text[end] == '\n' && end > begin && text[end - 1] == '\r';
        append_harmless(out, text + begin, end - begin - is_crlf);
        g_string_append_c(out, text[end]);
        begin = end + 1;
    }
    append_harmless(out, text + begin, length - begin);
    return out->str;
}

static int site_at(const Cycle *sites, uint32_t offset)
{
    int found = -1;
    for (guint i = 0; sites && i < sites->calls->len; i++) {
        const Node *node = ((const Call *)sites->calls->pdata[i])->node;
        if (span_holds(node->span, offset) &&
            (found < 0 ||
             node->span.begin > ((Call *)sites->calls->pdata[found])->node->span.begin))
            found = (int)i;
    }
    return found;
}

static Row *add_row(Arena *arena, GPtrArray *rows, unsigned line, unsigned origin)
{
    Row *row = ARENA_NEW(arena, Row, 1);
    *row = (Row){line, origin, arena_list(arena)};
    g_ptr_array_add(rows, row);
    return row;
}

static void fill_row(Arena *arena, Row *row, const char *text, Span span,
                     const HighlightKind *kinds, const Cycle *sites)
{
    if (span.begin == 0)
        span.begin = text_mark_length(text);
    for (uint32_t begin = span.begin, end = begin; begin < span.end; begin = end) {
        Fragment *fragment = ARENA_NEW(arena, Fragment, 1);
        *fragment = (Fragment){NULL, kinds[begin], site_at(sites, begin)};
        while (end < span.end && kinds[end] == fragment->kind &&
               site_at(sites, end) == fragment->site)
            end++;
        GString *shown = arena_string(arena);
        append_harmless(shown, text + begin, end - begin);
        fragment->text = shown->str;
        g_ptr_array_add(row->fragments, fragment);
    }
}

/* The lines that run the loop and its stack are tied to the head of a function. */
static bool is_machinery(const Cycle *cycle, unsigned origin)
{
    FOR_EACH (const Function, member, cycle->members)
        if (origin >= source_line(member->source, member->span.begin) &&
            origin <= source_line(member->source, member->body->span.begin))
            return origin < source_line(member->source, member->body->children[0]->span.begin);
    return false;
}

GPtrArray *listing_of(Arena *arena, const Version *version, const Cycle *cycle)
{
    const Cycle *sites = version->is_rewrite ? NULL : cycle;
    const Source *source = version->source;
    HighlightKind *kinds = ARENA_NEW(arena, HighlightKind, source->length + 1);
    GPtrArray *rows = arena_list(arena);
    unsigned listed = 0;
    FOR_EACH (const Function, function, version->functions)
        highlight(source, function->span, kinds);
    FOR_EACH (const Function, function, version->functions) {
        unsigned first = MAX(source_line(source, function->span.begin), listed + 1);
        unsigned last = source_line(source, function->span.end - 1);
        if (listed && first <= last)
            add_row(arena, rows, 0, 0);
        for (unsigned line = first; line <= last; listed = line++) {
            uint32_t start = g_array_index(source->line_starts, uint32_t, line - 1);
            unsigned origin = version_origin(version, start);
            if (!origin)
                continue;
            if (version->is_rewrite && line > first && is_machinery(cycle, origin))
                origin = 0;
            fill_row(arena, add_row(arena, rows, line, origin), source->text,
                     source_line_span(source, start), kinds, sites);
        }
    }
    return rows;
}
