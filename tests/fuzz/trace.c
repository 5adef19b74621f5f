/* The input is both the trace and the output of a recorded program, which can write anything over
 * either. It is shown in the terminal and put into a page's data. */
#include "tests/fuzz/fuzz.h"
#include "tests/unit/parse_text.h"
#include "tool/explain/page.h"
#include "tool/explain/terminal.h"
#include "tool/graph/graph.h"

static const char program[] = "int f(int n) { return n ? f(n - 1) + 1 : 0; }\n";

/* All of a lesson but its recordings, made once since parsing is slow. */
static Lesson prepared_lesson(void)
{
    static Job job = {.path = "/virtual/input.c", .directory = "/"};
    static Lesson lesson;
    if (lesson.arena)
        return lesson;
    Arena *arena = lesson.arena = arena_new();
    lesson.unit = parse_text(program);
    job.flags = lesson.unit->flags;
    lesson.job = &job;
    GPtrArray *units = arena_list(arena);
    g_ptr_array_add(units, lesson.unit);
    lesson.graph = graph_build(arena, units);
    lesson.cycle = lesson.graph->cycles->pdata[0];
    lesson.verdict = judge_cycle(judge_new(arena, lesson.graph), lesson.cycle);
    g_assert_null(version_parse(&lesson.original, arena, &job, program, strlen(program), NULL));
    version_find_functions(&lesson.original, arena, lesson.cycle, lesson.unit);
    lesson.textbook.why_not = lesson.compiler = "none";
    return lesson;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct urx_record record;
    record.trace_length = MIN(size, sizeof record.trace - 1);
    memcpy(record.trace, data, record.trace_length);
    record.trace[record.trace_length] = '\0';

    g_autoptr(Arena) arena = arena_new();
    Lesson lesson = prepared_lesson();
    lesson.arena = arena;
    GString *output = g_string_append_len(arena_string(arena), (const char *)data, (gssize)size);
    lesson.measured = lesson.traced = (Recording){.record = &record,
                                                  .output = output,
                                                  .errors = arena_string(arena),
                                                  .output_bytes = size,
                                                  .output_hash = ""};
    terminal_print_details(&lesson);
    json_auto_t *page = page_data(&lesson);
    g_assert_true(json_is_object(json_object_get(page, "recursion")));
    return 0;
}
