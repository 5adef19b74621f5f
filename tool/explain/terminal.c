#include "tool/explain/terminal.h"

#include "tool/explain/listing.h"
#include "tool/explain/sentences.h"
#include "tool/report/quantity.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    DEFAULT_WIDTH = 120,
    MIN_WIDTH = 60,
    PROSE_WIDTH = 100,
    FIRST_STEPS = 28,
    LAST_STEPS = 12,
    OUTPUT_LINES = 12,
    MAX_INDENT = 12,
};

static int screen_width(void)
{
    struct winsize size;
    const char *columns = g_getenv("COLUMNS");
    int width = columns ? (int)g_ascii_strtoll(columns, NULL, 10) : 0;
    if (width <= 0 && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0)
        width = size.ws_col;
    return width > 0 ? MAX(width, MIN_WIDTH) : DEFAULT_WIDTH;
}

static int width_of(const char *text, const char *end)
{
    int width = 0;
    for (; *text && text != end; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return width;
}

/* Takes a line of at most `width` columns off `*text`, at a space if there is one. */
static char *take_line(Arena *arena, const char **text, int width)
{
    const char *start = *text, *end = start, *space = NULL;
    for (int used = 0; *end; end = g_utf8_next_char(end)) {
        if (*end == ' ' && end > start + strspn(start, " "))
            space = end;
        used += width_of(end, g_utf8_next_char(end));
        if (used > width && end > start)
            break;
    }
    end = *end && space ? space : end;
    *text = end + strspn(end, " ");
    return arena_text(arena, start, (size_t)(end - start));
}

static void print_prose(Arena *arena, const char *text)
{
    text = harmless_lines(arena, text, strlen(text));
    int width = screen_width();
    while (*text)
        puts(take_line(arena, &text, MIN(width, PROSE_WIDTH)));
}

void terminal_print_summary(const Lesson *lesson)
{
    Arena *arena = lesson->arena;
    print_prose(arena, tell_shape(lesson));
    print_prose(arena, tell_verdict(lesson));
    print_prose(arena, arena_format(arena, "Ran %s", tell_subject(lesson)));
    print_prose(arena, tell_original(lesson));
    print_prose(arena, tell_rewrite(lesson));
    const GPtrArray *notes = tell_notes(lesson);
    FOR_EACH (const char, note, notes)
        print_prose(arena, note);
}

static void print_stream(Arena *arena, const char *heading, const GString *text)
{
    if (text->len == 0)
        return;
    printf("\n%s\n", heading);
    g_auto(GStrv) lines = g_strsplit(harmless_lines(arena, text->str, text->len), "\n", -1);
    for (int i = 0; lines[i] && (*lines[i] || lines[i + 1]); i++) {
        const char *rest = lines[i];
        const char *shown = i < OUTPUT_LINES ? take_line(arena, &rest, screen_width() - 6) : "...";
        printf("  %s%s\n", shown, *rest && i < OUTPUT_LINES ? " ..." : "");
        if (i == OUTPUT_LINES)
            break;
    }
}

/* Strings: a heading, then each row after the original's line number. Long rows are wrapped. */
static GPtrArray *column_of(const Lesson *lesson, const char *heading, const Version *version,
                            int width)
{
    enum { MARGIN = 5 };
    Arena *arena = lesson->arena;
    GPtrArray *lines = arena_list(arena);
    if (!version)
        return lines;
    const GPtrArray *rows = listing_of(arena, version, lesson->cycle);
    g_ptr_array_add(lines, (char *)heading);
    FOR_EACH (const Row, row, rows) {
        GString *joined = arena_string(arena);
        FOR_EACH (const Fragment, fragment, row->fragments)
            g_string_append(joined, fragment->text);
        const char *text = joined->str;
        int indent = MIN((int)strspn(text, " ") + 4, width / 2);
        const char *first = take_line(arena, &text, width - MARGIN);
        g_ptr_array_add(lines, arena_format(arena, "%4.0u %s", row->origin, first));
        while (*text)
            g_ptr_array_add(lines, arena_format(arena, "%*s%s", MARGIN + indent, "",
                                                take_line(arena, &text, width - MARGIN - indent)));
    }
    return lines;
}

static void print_versions(const Lesson *lesson)
{
    int width = screen_width(), left_width = 0;
    const Version *rewrite = lesson->textbook.version;
    const GPtrArray *left =
        column_of(lesson, "Original", &lesson->original, rewrite ? width * 9 / 20 : width);
    FOR_EACH (const char, line, left)
        left_width = MAX(left_width, width_of(line, NULL));
    const GPtrArray *right =
        column_of(lesson, "Rewrite, by original line", rewrite, width - left_width - 3);
    putchar('\n');
    for (guint i = 0; i < MAX(left->len, right->len); i++) {
        const char *line = i < left->len ? left->pdata[i] : "";
        if (i < right->len)
            printf("%s%*s | %s\n", line, left_width - width_of(line, NULL), "",
                   (const char *)right->pdata[i]);
        else
            puts(line);
    }
}

typedef struct Turn {
    unsigned depth;
    const char *what, *call, *value;
} Turn;

static const char *call_text(const Lesson *lesson, char **fields)
{
    const GPtrArray *members = lesson->cycle->members;
    const Function *function = members->pdata[strtoul(fields[2], NULL, 10) % members->len];
    g_autofree char *arguments = g_strjoinv(", ", fields + 4);
    return arena_format(lesson->arena, "%s(%s)", function->name, arguments);
}

/* Turn: the calls and returns of the original's trace. */
static GArray *read_turns(const Lesson *lesson)
{
    Arena *arena = lesson->arena;
    const struct urx_record *record = lesson->traced.record;
    GArray *turns = arena_array(arena, sizeof(Turn));
    GPtrArray *active = arena_list(arena);
    const char *trace = harmless_lines(arena, record->trace, record->trace_length);
    for (const char *line = trace, *end; (end = strchr(line, '\n')); line = end + 1) {
        if (!strchr("crx", *line))
            continue;
        g_auto(GStrv) fields = g_strsplit(arena_text(arena, line, (size_t)(end - line)), "\t", -1);
        guint count = g_strv_length(fields);
        if (*line == 'c' && count >= 4)
            g_ptr_array_add(active, (char *)call_text(lesson, fields));
        if (active->len == 0)
            continue;
        Turn turn = {active->len, *line == 'c' ? "call" : "return", active->pdata[active->len - 1],
                     *line == 'r' && count > 2 ? arena_format(arena, " = %s", fields[2]) : ""};
        if (*line == 'x')
            turn.what = "longjmp";
        if (*line != 'c')
            g_ptr_array_set_size(active, (gint)active->len - 1);
        g_array_append_val(turns, turn);
    }
    return turns;
}

static void print_fold(Arena *arena, const GArray *turns, guint begin, guint end)
{
    unsigned least = G_MAXUINT, most = 0;
    for (guint i = begin; i < end; i++) {
        least = MIN(least, g_array_index(turns, Turn, i).depth);
        most = MAX(most, g_array_index(turns, Turn, i).depth);
    }
    printf("%7s  %s calls and returns folded, at depths %s to %s\n", "...",
           say_number(arena, end - begin), say_number(arena, least), say_number(arena, most));
}

static void print_steps(const Lesson *lesson)
{
    const GArray *turns = read_turns(lesson);
    if (turns->len == 0)
        return;
    printf("\n%7s %6s  %-7s %s\n", "Step", "Depth", "Event", "Values");
    for (guint i = 0; i < turns->len; i++) {
        if (i == FIRST_STEPS && turns->len > FIRST_STEPS + LAST_STEPS + 1) {
            print_fold(lesson->arena, turns, i, turns->len - LAST_STEPS);
            i = turns->len - LAST_STEPS;
        }
        const Turn *turn = &g_array_index(turns, Turn, i);
        printf("%7u %6u  %-7s %*s%s%s\n", i + 1, turn->depth, turn->what,
               2 * (int)MIN(turn->depth - 1, MAX_INDENT), "", turn->call, turn->value);
    }
    const struct urx_record *traced = lesson->traced.record;
    if (traced->is_cut)
        printf("%7s  the rest was counted, but not recorded\n", "...");
    else if (traced->depth)
        printf("%7s  the program ended here, with %s unfinished\n", "...",
               say_count(lesson->arena, traced->depth, "call"));
}

static void print_memory(const Lesson *lesson)
{
    const GPtrArray *cells = tell_memory(lesson);
    if (cells->len == 0)
        return;
    FOR_EACH (const char, cell, cells)
        printf(cell_index % MEMORY_COLUMNS ? " %13s" : "\n%-22s", cell);
    puts("\n");
    print_prose(lesson->arena, tell_memory_caption(lesson));
}

void terminal_print_details(const Lesson *lesson)
{
    Arena *arena = lesson->arena;
    const Recording *looped = lesson->looped;
    print_stream(arena, "Output", lesson->measured.output);
    print_stream(arena, "Standard error", lesson->measured.errors);
    if (looped && strcmp(looped->output_hash, lesson->measured.output_hash) != 0)
        print_stream(arena, "Output of the rewrite", looped->output);
    if (looped && looped->ending.kind != ENDING_EXIT)
        print_stream(arena, "Standard error of the rewrite", looped->errors);
    print_versions(lesson);
    print_steps(lesson);
    print_memory(lesson);
}
