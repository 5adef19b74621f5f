#include "rewriters/text/edits.h"

Edit *edits_add(GPtrArray *edits, Arena *arena, const Source *source, Span span, const char *text)
{
    Edit *edit = ARENA_NEW(arena, Edit, 1);
    *edit = (Edit){.source = source, .span = span, .text = text, .rank = RANK_ORDINARY};
    g_ptr_array_add(edits, edit);
    return edit;
}

static int compare_edits(const void *left, const void *right)
{
    const Edit *a = *(Edit *const *)left, *b = *(Edit *const *)right;
    if (a->span.begin != b->span.begin)
        return a->span.begin < b->span.begin ? -1 : 1;
    bool a_replaces = a->span.end > a->span.begin, b_replaces = b->span.end > b->span.begin;
    return a_replaces != b_replaces ? a_replaces - b_replaces : (int)a->rank - (int)b->rank;
}

GString *edits_apply(GPtrArray *edits, Arena *arena)
{
    g_ptr_array_sort(edits, compare_edits);
    const Source *source = ((const Edit *)edits->pdata[0])->source;
    GString *text = arena_string(arena);
    uint32_t copied = 0;
    guint kept = 0;
    FOR_EACH (Edit, edit, edits) {
        if (edit->span.begin < copied)
            continue;
        g_string_append_len(text, source->text + copied, edit->span.begin - copied);
        edit->result.begin = (uint32_t)text->len;
        g_string_append(text, edit->text);
        edit->result.end = (uint32_t)text->len;
        copied = edit->span.end;
        edits->pdata[kept++] = edit;
    }
    g_ptr_array_set_size(edits, (gint)kept);
    return g_string_append_len(text, source->text + copied, source->length - copied);
}

uint32_t edits_offset_before(const GPtrArray *edits, uint32_t offset)
{
    guint low = 0, high = edits->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (((const Edit *)edits->pdata[middle])->result.begin <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return offset;
    const Edit *edit = edits->pdata[low - 1];
    return offset < edit->result.end ? edit->span.begin
                                     : edit->span.end + (offset - edit->result.end);
}
