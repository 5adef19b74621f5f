#include "tool/explain/sentences.h"

#include "tool/graph/shape.h"
#include "tool/report/quantity.h"

#include <string.h>

const char *tell_subject(const Lesson *lesson)
{
    const LessonOptions *options = &lesson->options;
    const char *file = path_name(lesson->job->path);
    if (options->call)
        return options->call;
    return options->arguments ? arena_format(lesson->arena, "%s %s", file, options->arguments)
                              : file;
}

const char *tell_shape(const Lesson *lesson)
{
    static const char *const meanings[] = {
        [SHAPE_TAIL] = "Tail recursion: nothing is left to do after a call",
        [SHAPE_LINEAR] = "Linear recursion: each call makes at most one more, and waits for it",
        [SHAPE_TREE] = "Tree recursion: one call can make several more, one after another",
        [SHAPE_NESTED] = "Nested recursion: the result of one call is an argument of another"};
    const GPtrArray *members = lesson->cycle->members;
    GString *text = arena_string(lesson->arena);
    FOR_EACH (const Function, member, members)
        g_string_append_printf(text, "%s`%s`",
                               member_index == 0                 ? ""
                               : member_index + 1 < members->len ? ", "
                                                                 : " and ",
                               member->name);
    g_string_append_printf(text, " %s. %s.", members->len == 1 ? "calls itself" : "call each other",
                           meanings[shape_of(lesson->cycle)]);
    return text->str;
}

const char *tell_verdict(const Lesson *lesson)
{
    static const char *const meanings[] = {
        [VERDICT_BOUNDED] = "The depth has a limit",
        [VERDICT_LOGARITHMIC] = "The depth grows only with the logarithm of the input",
        [VERDICT_UNBOUNDED] = "No limit on the depth was found",
        [VERDICT_INFINITE] = "It can never return"};
    return arena_format(lesson->arena, "%s: %s.", meanings[lesson->verdict->kind],
                        lesson->verdict->reason);
}

static const char *tell_ending(const Lesson *lesson, const Recording *run)
{
    Arena *arena = lesson->arena;
    const struct urx_record *record = run->record;
    if (record->has_overflowed)
        return arena_format(arena, "crashed: its %s stack overflowed",
                            say_bytes(arena, (double)lesson->stack_bytes));
    switch (run->ending.kind) {
    case ENDING_SIGNAL:
        return arena_format(arena, "crashed with SIG%s (%s)", sigabbrev_np(run->ending.code),
                            g_strsignal(run->ending.code));
    case ENDING_TIME_LIMIT:
        return "had not ended at the time limit and was stopped";
    case ENDING_OUTPUT_LIMIT:
        return arena_format(arena, "was stopped when it had written %s",
                            say_bytes(arena, PROCESS_MAX_FILE_BYTES));
    default:
        if (record->result[0])
            return arena_format(arena, "returned %s", record->result);
        return run->ending.code ? arena_format(arena, "exited with status %d", run->ending.code)
                                : "finished";
    }
}

static const char *tell_run(const Lesson *lesson, const char *who, const Recording *ended,
                            const Recording *counted)
{
    Arena *arena = lesson->arena;
    const struct urx_record *record = counted->record;
    if (ended->record->has_overflowed)
        return arena_format(arena, "The %s %s at depth %s, after %s.", who,
                            tell_ending(lesson, ended), say_number(arena, ended->record->depth),
                            say_count(arena, record->calls, "call"));
    return arena_format(arena, "The %s %s, after %s, at most %s deep.", who,
                        tell_ending(lesson, ended), say_count(arena, record->calls, "call"),
                        say_number(arena, record->max_depth));
}

const char *tell_original(const Lesson *lesson)
{
    return tell_run(lesson, "original", &lesson->measured, lesson_totals(lesson));
}

const char *tell_rewrite(const Lesson *lesson)
{
    const Recording *looped = lesson->looped;
    if (looped && looped->record->calls == 0 && lesson->measured.record->calls > 0)
        return arena_format(lesson->arena,
                            "The rewrite %s. It is not one loop over one kind of frame, so it is "
                            "not stepped.",
                            tell_ending(lesson, looped));
    if (looped)
        return tell_run(lesson, "rewrite", looped, looped);
    return arena_format(lesson->arena, "There is no rewrite: %s.", lesson->textbook.why_not);
}

static bool has_exited(const Recording *run)
{
    return run && run->ending.kind == ENDING_EXIT;
}

static bool agree(const Recording *first, const Recording *second)
{
    /* Pointer labels count what the trace has shown, so results that hold one may differ. */
    const char *result = first->record->result;
    return first->ending.code == second->ending.code &&
           strcmp(first->output_hash, second->output_hash) == 0 &&
           (strpbrk(result, "#&") || strcmp(result, second->record->result) == 0);
}

static void note_other_cycles(const Lesson *lesson, GPtrArray *notes)
{
    GString *names = arena_string(lesson->arena);
    FOR_EACH (const Cycle, cycle, lesson->graph->cycles)
        if (cycle != lesson->cycle && cycle_index < 6)
            g_string_append_printf(names, "%s`%s`", names->len ? ", " : "",
                                   ((const Function *)cycle->members->pdata[0])->name);
    if (names->len)
        g_ptr_array_add(notes, arena_format(lesson->arena,
                                            "Other recursion in this file is not followed; "
                                            "`--function` chooses it: %s.",
                                            names->str));
}

GPtrArray *tell_notes(const Lesson *lesson)
{
    Arena *arena = lesson->arena;
    GPtrArray *notes = arena_list(arena);
    const Recording *measured = &lesson->measured, *traced = &lesson->traced;
    const struct urx_record *record = measured->record;
    if (record->calls == 0)
        g_ptr_array_add(notes, "This run never called the recursive function.");
    if (record->has_met_end_of_input && !lesson->options.input)
        g_ptr_array_add(notes, "The program read from standard input, which was empty; "
                               "`--input FILE` gives it some.");
    if (measured->ending.kind == ENDING_TIME_LIMIT)
        g_ptr_array_add(notes, arena_format(arena,
                                            "The time limit is %s, so the counts are of the run "
                                            "so far; `--time-limit` changes it.",
                                            say_count(arena, lesson->seconds, "second")));
    if (traced->record->is_cut)
        g_ptr_array_add(notes, arena_format(arena,
                                            "Only the first %s were recorded. Calls and depth "
                                            "were counted to the end of the run.",
                                            say_count(arena, traced->record->events, "step")));
    if (record->has_other_threads)
        g_ptr_array_add(notes, "Only the first thread or process to recurse was recorded.");
    if (has_exited(measured) && has_exited(traced) && !agree(measured, traced))
        g_ptr_array_add(notes, "Two runs of the original gave different results. It may depend on "
                               "the time, on addresses, or on memory that it never set.");
    else if (has_exited(measured) && !has_exited(traced))
        g_ptr_array_add(notes, arena_format(arena, "While it was traced, the original %s.",
                                            tell_ending(lesson, traced)));
    else if (has_exited(measured) && has_exited(lesson->looped) && !agree(measured, lesson->looped))
        g_ptr_array_add(notes, "The rewrite's result or output differs from the original's.");
    note_other_cycles(lesson, notes);
    return notes;
}

static void add_heap_row(Arena *arena, GPtrArray *cells, const char *name, uint64_t bytes)
{
    words_add(cells, name, bytes ? say_bytes(arena, (double)bytes) : "no frames", NULL);
    for (int i = 2; i < MEMORY_COLUMNS; i++)
        g_ptr_array_add(cells, "never");
}

GPtrArray *tell_memory(const Lesson *lesson)
{
    static const uint64_t stacks[] = {(uint64_t)8 * MIB, MIB, (uint64_t)128 * KIB};
    Arena *arena = lesson->arena;
    GPtrArray *cells = arena_list(arena);
    uint64_t bytes = lesson->measured.record->level_bytes;
    if (!bytes)
        return cells;
    words_add(cells, "", "A level", "8 MiB stack", "1 MiB stack", "128 KiB stack",
              "Original, native stack", say_bytes(arena, (double)bytes), NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(stacks); i++)
        g_ptr_array_add(cells, (char *)say_number(arena, stacks[i] / bytes));
    if (lesson->looped && lesson->looped->record->calls)
        add_heap_row(arena, cells, "Textbook style, heap", lesson->looped->record->level_bytes);
    if (lesson->fast.version)
        add_heap_row(arena, cells, "Default style, heap", lesson->fast.outcome->frame_size);
    return cells;
}

const char *tell_memory_caption(const Lesson *lesson)
{
    return arena_format(
        lesson->arena,
        "Bytes for each level, and the depth near which a native stack of each size "
        "overflows. The original's bytes were measured in this run, built with "
        "`%s -O0`. Heap frames stop at a cap of 1 GB, with a message.",
        lesson->compiler);
}
