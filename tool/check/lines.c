/* The formats that are lines of text: a compiler's messages, GitHub's workflow commands and
 * Graphviz. */
#include "tool/check/formats.h"

#include "tool/check/wording.h"

#include <string.h>

static void print_note(const Console *console, Place place, const char *message)
{
    if (message)
        console_print(console, &(Diagnostic){.severity = SEVERITY_NOTE,
                                             .place = place,
                                             .message = message,
                                             .omits_source_line = true});
}

static void print_item(const Report *report, const Console *console, const Item *item)
{
    const Verdict *verdict = item->verdict;
    Place place = function_place(item_function(item));
    bool is_finding = item->standing == STANDING_FINDING;
    console_print(console, &(Diagnostic){.severity = is_finding ? SEVERITY_WARNING : SEVERITY_NOTE,
                                         .place = place,
                                         .message = say_headline(report, item),
                                         .rule = rule_text(item->rule)->name});
    FOR_EACH (Call, call, verdict->path)
        console_say(console, SEVERITY_NOTE, call_place(call), "%s", say_call(report, call));
    if (verdict->guard.source)
        console_say(console, SEVERITY_NOTE, verdict->guard, "%s", verdict->guard_note);
    print_note(console, place, say_cost(report, item));
    print_note(console, place, say_advice(report, item));
    fputc('\n', console->stream);
}

void print_text(const Report *report)
{
    const Console *console = &report->output;
    FOR_EACH (Item, item, report->items)
        if (report_shows(report, item))
            print_item(report, console, item);
    FOR_EACH (FileProblem, problem, report->loaded.fallbacks)
        print_note(console, NO_PLACE, say_fallback(report, problem));
    console_line(console, "%s", say_summary(report));
}

/* Percent-encodes the bytes that would end a workflow command or one of its properties. */
static void print_for_github(FILE *out, const char *text, const char *special)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *byte = valid; *byte; byte++)
        fprintf(out, strchr(special, *byte) || g_ascii_iscntrl(*byte) ? "%%%02X" : "%c",
                (unsigned char)*byte);
}

static void print_annotation(const Report *report, const char *level, const char *path,
                             unsigned line, const char *title, const char *message)
{
    FILE *out = report->output.stream;
    fprintf(out, "::%s file=", level);
    print_for_github(out, report_path(report, path), "%:,");
    fprintf(out, ",line=%u,title=%s::", line, title);
    print_for_github(out, message, "%");
    fputc('\n', out);
}

void print_github(const Report *report)
{
    const char *level = report->settings.fail_on == FAIL_ON_NONE ? "warning" : "error";
    FOR_EACH (Item, item, report->items) {
        const Function *function = item_function(item);
        if (report_shows(report, item))
            print_annotation(report, item->standing == STANDING_FINDING ? level : "notice",
                             function->source->path,
                             source_line(function->source, function->name_offset),
                             rule_text(item->rule)->name, say_everything(report, item));
    }
    FOR_EACH (FileProblem, problem, report->loaded.fallbacks)
        print_annotation(report, "notice", problem->job->path, 1, "unrecurse",
                         say_fallback(report, problem));
}

static void print_for_dot(FILE *out, const char *text)
{
    g_autoptr(GString) harmless = g_string_new(NULL);
    append_harmless(harmless, text, strlen(text));
    for (const char *byte = harmless->str; *byte; byte++)
        fprintf(out, strchr("\"\\", *byte) ? "\\%c" : "%c", *byte);
}

static void print_cluster(const Report *report, const Item *item, guint number)
{
    FILE *out = report->output.stream;
    fprintf(out, "  subgraph cluster_%u {\n    label=\"%s, %s\";\n    color=%s;\n", number,
            verdict_name(item->verdict->kind), shape_name(item->shape),
            item->standing == STANDING_FINDING ? "firebrick" : "gray50");
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    FOR_EACH (Function, member, item->cycle->members) {
        g_hash_table_insert(numbers, member, GUINT_TO_POINTER(member_index));
        fprintf(out, "    f%u_%u [label=\"", number, member_index);
        print_for_dot(out, member->name);
        fprintf(out, "\\n");
        print_for_dot(out, path_names_show(report->names, member->source->path));
        fprintf(out, ":%u\"];\n", source_line(member->source, member->name_offset));
    }
    FOR_EACH (Call, call, item->cycle->calls)
        fprintf(out, "    f%u_%u -> f%u_%u [%s%s];\n", number,
                GPOINTER_TO_UINT(g_hash_table_lookup(numbers, call->caller)), number,
                GPOINTER_TO_UINT(g_hash_table_lookup(numbers, call->callee)),
                call->is_indirect ? "style=dashed" : "style=solid",
                g_ptr_array_find(item->verdict->path, call, NULL) ? ", penwidth=2" : "");
    fputs("  }\n", out);
}

void print_dot(const Report *report)
{
    FILE *out = report->output.stream;
    fputs("strict digraph recursion {\n  node [shape=box];\n", out);
    FOR_EACH (Item, item, report->items)
        print_cluster(report, item, item_index);
    fputs("}\n", out);
}
