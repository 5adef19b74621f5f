#include "tool/explain/page.h"

#include "tool/explain/listing.h"
#include "tool/explain/sentences.h"
#include "tool/graph/shape.h"

#include <stdlib.h>
#include <string.h>

extern const char explain_page_html[], explain_page_css[], explain_elements_js[],
    explain_trace_js[], explain_code_js[], explain_stacks_js[], explain_tree_js[],
    explain_charts_js[], explain_stages_js[], explain_gallery_js[], explain_lesson_js[];

static json_t *bytes_json(Arena *arena, const char *text, size_t length)
{
    return json_string(harmless_lines(arena, text, length));
}

json_t *page_text(Arena *arena, const char *text)
{
    return text ? bytes_json(arena, text, strlen(text)) : json_null();
}

static json_t *texts_json(Arena *arena, const GPtrArray *texts)
{
    json_t *array = json_array();
    FOR_EACH (const char, text, texts)
        json_array_append_new(array, page_text(arena, text));
    return array;
}

static json_t *listing_json(const Lesson *lesson, const Version *version)
{
    if (!version)
        return json_null();
    json_t *array = json_array();
    const GPtrArray *rows = listing_of(lesson->arena, version, lesson->cycle);
    FOR_EACH (const Row, row, rows) {
        json_t *fragments = json_array();
        FOR_EACH (const Fragment, fragment, row->fragments)
            json_array_append_new(
                fragments,
                json_pack("[ssi]", fragment->text, highlight_name(fragment->kind), fragment->site));
        json_array_append_new(array, json_pack("{si si so}", "line", row->line, "origin",
                                               row->origin, "fragments", fragments));
    }
    return array;
}

static json_t *site_json(const Lesson *lesson, const Call *call, bool is_tail)
{
    Arena *arena = lesson->arena;
    const Source *source = call->caller->source;
    json_t *site = json_pack("{si so}", "line", source_line(source, call->node->span.begin), "text",
                             page_text(arena, source_text(source, call->node->span, arena)));
    const GPtrArray *planned = lesson->lifted.version ? lesson->lifted.outcome->calls : NULL;
    for (guint i = 0; planned && i < planned->len; i++) {
        const CallNote *plan = planned->pdata[i];
        if (plan->place.offset != call->node->span.begin)
            continue;
        json_object_set_new(site, "saved", page_text(arena, plan->saved ? plan->saved : ""));
        json_object_set_new(site, "isTail", json_boolean(is_tail));
    }
    return site;
}

/* A trace's `o` entries count bytes as printed, so the output goes as one piece for each. */
static json_t *pieces_json(Arena *arena, const Recording *run)
{
    json_t *pieces = json_array();
    const char *at = run->record->trace, *end = at + run->record->trace_length;
    size_t begin = 0;
    while ((at = memmem(at, (size_t)(end - at), "\no\t", 3))) {
        at += 3;
        size_t printed = strtoul(at, NULL, 10);
        printed = CLAMP(printed, begin, run->output->len);
        /* A character that is printed a byte at a time appears when it is whole. */
        while (printed > begin && (run->output->str[printed] & 0xC0) == 0x80)
            printed--;
        json_array_append_new(pieces, bytes_json(arena, run->output->str + begin, printed - begin));
        begin = printed;
    }
    return pieces;
}

static json_t *run_json(Arena *arena, const Recording *traced, const Recording *ended,
                        const Recording *counted)
{
    if (!traced)
        return json_null();
    const struct urx_record *totals = counted->record;
    json_t *profile = json_array();
    for (uint64_t i = 0; i < URX_PROFILE_SIZE && i << totals->profile_shift < totals->turns; i++)
        json_array_append_new(profile, json_integer((json_int_t)totals->profile[i]));
    return json_pack("{so so so so sb sb sb sb sI sI sI sI sI so}", "trace",
                     bytes_json(arena, traced->record->trace, traced->record->trace_length),
                     "pieces", pieces_json(arena, traced), "output",
                     bytes_json(arena, ended->output->str, ended->output->len), "errors",
                     bytes_json(arena, ended->errors->str, ended->errors->len), "isOutputCut",
                     ended->output_bytes > ended->output->len, "isCut", traced->record->is_cut != 0,
                     "hasFailed", ended->ending.kind != ENDING_EXIT, "hasOverflowed",
                     ended->record->has_overflowed != 0, "levelBytes",
                     (json_int_t)ended->record->level_bytes, "calls", (json_int_t)totals->calls,
                     "turns", (json_int_t)totals->turns, "maxDepth", (json_int_t)totals->max_depth,
                     "stride", (json_int_t)1 << totals->profile_shift, "profile", profile);
}

json_t *page_data(const Lesson *lesson)
{
    Arena *arena = lesson->arena;
    json_t *functions = json_array(), *sites = json_array();
    bool is_tail = shape_of(lesson->cycle) == SHAPE_TAIL;
    FOR_EACH (const Function, member, lesson->cycle->members)
        json_array_append_new(functions, page_text(arena, member->name));
    FOR_EACH (const Call, call, lesson->cycle->calls)
        json_array_append_new(sites, site_json(lesson, call, is_tail));
    const CycleOutcome *fast = lesson->fast.outcome;
    const struct {
        const char *key;
        json_t *value;
    } entries[] = {
        {"kind", json_string("lesson")},
        {"title", page_text(arena, tell_subject(lesson))},
        {"subject", page_text(arena, tell_subject(lesson))},
        {"shape", page_text(arena, tell_shape(lesson))},
        {"verdict", page_text(arena, tell_verdict(lesson))},
        {"originalEnding", page_text(arena, tell_original(lesson))},
        {"rewriteEnding", page_text(arena, tell_rewrite(lesson))},
        {"notes", texts_json(arena, tell_notes(lesson))},
        {"memory", texts_json(arena, tell_memory(lesson))},
        {"memoryCaption", page_text(arena, tell_memory_caption(lesson))},
        {"functions", functions},
        {"sites", sites},
        {"original", listing_json(lesson, &lesson->original)},
        {"lifted", listing_json(lesson, lesson->lifted.version)},
        {"textbook", listing_json(lesson, lesson->textbook.version)},
        {"fast", listing_json(lesson, lesson->fast.version)},
        {"strategy", page_text(arena, fast ? fast->strategy : NULL)},
        {"fastFrameBytes", json_integer(fast ? (json_int_t)fast->frame_size : 0)},
        {"recursion", run_json(arena, &lesson->traced, &lesson->measured, lesson_totals(lesson))},
        {"loop", run_json(arena, lesson->looped, lesson->looped, lesson->looped)},
    };
    json_t *data = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++)
        json_object_set_new(data, entries[i].key, entries[i].value);
    return data;
}

GString *page_render(Arena *arena, json_t *data)
{
    GString *page = g_string_append(arena_string(arena), explain_page_html);
    g_autofree char *script = g_strconcat(
        explain_elements_js, explain_trace_js, explain_code_js, explain_stacks_js, explain_tree_js,
        explain_charts_js, explain_stages_js, explain_gallery_js, explain_lesson_js, NULL);
    g_string_replace(page, "/*STYLE*/", explain_page_css, 1);
    g_string_replace(page, "/*SCRIPT*/", script, 1);
    /* With no '<' in it, nothing in the data can end its element. It goes in last, so that none of
     * it is taken for a placeholder. */
    char *json = json_dumps(data, JSON_COMPACT);
    g_auto(GStrv) parts = g_strsplit(json, "<", -1);
    g_autofree char *escaped = g_strjoinv("\\u003c", parts);
    g_string_replace(page, "/*DATA*/", escaped, 1);
    free(json);
    json_decref(data);
    return page;
}
