#include "tool/check/wording.h"

#include "tool/report/quantity.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_FILES_IN_COMMAND = 4, FINGERPRINT_LENGTH = 32 };

const Function *item_function(const Item *item)
{
    return ((const Call *)item->verdict->path->pdata[0])->caller;
}

Place call_place(const Call *call)
{
    return call->caller->spans_files ? function_place(call->caller)
                                     : (Place){call->caller->source, call->node->span.begin};
}

const char *say_headline(const Report *report, const Item *item)
{
    const Verdict *verdict = item->verdict;
    guint others = item->cycle->members->len - 1;
    return arena_format(
        report->arena, "%s recursion in `%s`%s%s: %s%s", verdict_name(verdict->kind),
        item_function(item)->name, others ? " and " : "",
        others ? say_count(report->arena, others, "other function") : "", verdict->reason,
        item->rule == RULE_TOO_DEEP
            ? arena_format(report->arena, ", which is too deep for a stack of %s",
                           say_bytes(report->arena, (double)report->settings.stack_bytes))
            : "");
}

const char *say_call(const Report *report, const Call *call)
{
    const Symbol *named = call->node->kind == NODE_CALL ? node_callee(call->node) : NULL;
    const char *how = "";
    if (call->node->kind == NODE_VARIABLE)
        how = " to clean up this variable";
    else if (call->is_indirect)
        how = named ? arena_format(report->arena, " through `%s`", named->name)
                    : " through a pointer";
    else if (call->is_opaque)
        how = ", of which there are several";
    if (call->caller == call->callee)
        return arena_format(report->arena, "`%s` calls itself%s", call->caller->name, how);
    return arena_format(report->arena, "`%s` calls `%s`%s", call->caller->name, call->callee->name,
                        how);
}

size_t report_stack_sizes(const Report *report, uint64_t sizes[3])
{
    sizes[0] = (uint64_t)8 * MIB;
    sizes[1] = MIB;
    sizes[2] = report->settings.stack_bytes;
    return sizes[2] == sizes[0] || sizes[2] == sizes[1] ? 2 : 3;
}

const char *say_cost(const Report *report, const Item *item)
{
    const Verdict *verdict = item->verdict;
    GString *text = arena_string(report->arena);
    g_string_printf(text, "%s recursion, about %s a level", shape_name(item->shape),
                    say_bytes(report->arena, (double)verdict->level_bytes));
    if (verdict->limit)
        g_string_append_printf(
            text, " and %s in all",
            say_bytes(report->arena, (double)verdict->limit * (double)verdict->level_bytes));
    uint64_t sizes[3];
    size_t count = item->rule == RULE_ANY ? 0 : report_stack_sizes(report, sizes);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, i ? ", %s near %s" : "; a stack of %s overflows near depth %s",
                               say_bytes(report->arena, (double)sizes[i]),
                               say_number(report->arena, sizes[i] / verdict->level_bytes));
    return text->str;
}

static void append_word(GString *command, const char *word)
{
    bool is_plain = *word;
    for (const char *byte = word; *byte; byte++)
        is_plain &= g_ascii_isalnum(*byte) || strchr("_-+=./,:@%", *byte);
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append_printf(command, " %s", is_plain ? word : quoted);
}

/* The paths as given, or their folder if they are too many to read. */
static const GPtrArray *whole_input(const Report *report)
{
    const GPtrArray *inputs = report->project->inputs;
    if (inputs->len <= MOST_FILES_IN_COMMAND)
        return report->request->paths;
    const char *common = ((const Input *)inputs->pdata[0])->folder;
    FOR_EACH (Input, input, inputs)
        common = path_common(report->arena, common, input->folder);
    GPtrArray *folder = arena_list(report->arena);
    const char *shown = path_names_show(report->names, common);
    g_ptr_array_add(folder, (void *)(*shown ? shown : "."));
    return folder;
}

/* The members' own files if they are few and none is a header, and else all that was checked. */
static const GPtrArray *files_to_rewrite(const Report *report, const Cycle *cycle)
{
    GPtrArray *files = arena_list(report->arena);
    FOR_EACH (Function, member, cycle->members) {
        const char *shown = path_names_show(report->names, member->source->path);
        if (!g_ptr_array_find_with_equal_func(files, shown, g_str_equal, NULL))
            g_ptr_array_add(files, (void *)shown);
        if (files->len > MOST_FILES_IN_COMMAND || !g_str_has_suffix(shown, ".c") ||
            member->source != member->unit->sources->pdata[0])
            return whole_input(report);
    }
    /* The table or the caller that supplies a pointer may lie in another file. */
    FOR_EACH (Call, call, cycle->calls)
        if (call->is_indirect)
            return whole_input(report);
    return files;
}

const char *say_command(const Report *report, const Item *item)
{
    if (item->rule == RULE_INFINITE)
        return NULL;
    FOR_EACH (Call, call, item->verdict->path)
        if (call->is_opaque)
            return NULL;
    const ProjectRequest *request = report->request;
    GString *command = arena_string(report->arena);
    g_string_assign(command, "unrecurse rewrite -i");
    const GPtrArray *files = files_to_rewrite(report, item->cycle);
    FOR_EACH (char, file, files)
        append_word(command, file);
    const char *const options[][2] = {{"--function", item_function(item)->name},
                                      {"-p", request->build_folder},
                                      {"--config", request->config_path}};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        for (size_t j = 0; options[i][1] && j < 2; j++)
            append_word(command, options[i][j]);
    if (request->flags) {
        append_word(command, "--");
        FOR_EACH (char, flag, request->flags)
            append_word(command, flag);
    }
    return command->str;
}

const char *say_advice(const Report *report, const Item *item)
{
    if (item->standing == STANDING_ALLOWED)
        return arena_format(report->arena, "allowed: %s", item->allowance);
    if (item->standing != STANDING_FINDING)
        return item->standing == STANDING_KNOWN ? "known to the baseline" : NULL;
    const char *command = say_command(report, item);
    if (command)
        return arena_format(report->arena, "to turn it into a loop: %s", command);
    return item->rule == RULE_INFINITE
               ? "add a base case, or call the function that was meant"
               : "limit the depth with a counter; a call of this kind cannot be rewritten";
}

static void append_note(const Report *report, GString *text, Place place, const char *note)
{
    g_string_append_printf(text, "\n%s:%u: %s", report_path(report, place.source->path),
                           source_line(place.source, place.offset), note);
}

const char *say_everything(const Report *report, const Item *item)
{
    const Verdict *verdict = item->verdict;
    GString *text = arena_string(report->arena);
    g_string_assign(text, say_headline(report, item));
    FOR_EACH (Call, call, verdict->path)
        append_note(report, text, call_place(call), say_call(report, call));
    if (verdict->guard.source)
        append_note(report, text, verdict->guard, verdict->guard_note);
    const char *advice = say_advice(report, item);
    g_string_append_printf(text, "\n%s%s%s", say_cost(report, item), advice ? "\n" : "",
                           advice ? advice : "");
    return text->str;
}

const char *say_fallback(const Report *report, const FileProblem *problem)
{
    return arena_format(report->arena,
                        "%s does not compile (%s), so it was read without types or "
                        "headers, by tree-sitter",
                        path_names_show(report->names, problem->job->path),
                        problem->error->message);
}

const char *say_omissions(const Report *report)
{
    const Loaded *loaded = &report->loaded;
    if (!loaded->omitted_functions && !loaded->is_partial)
        return NULL;
    return arena_format(report->arena, "%s not parsed%s",
                        say_count(report->arena, loaded->omitted_functions, "function"),
                        loaded->is_partial
                            ? ": too large for --fast to follow every pointer, caller and helper, "
                              "so check its folders one by one for those"
                            : " by --fast, being on no cycle");
}

const char *say_summary(const Report *report)
{
    static const char *const others[STANDING_COUNT] = {[STANDING_SAFE] = "safe",
                                                       [STANDING_ALLOWED] = "allowed",
                                                       [STANDING_KNOWN] = "in the baseline"};
    GString *text = arena_string(report->arena);
    g_string_printf(text, "%s in %s: %s", say_count(report->arena, report->items->len, "cycle"),
                    say_count(report->arena, report->file_count, "file"),
                    say_count(report->arena, report_count(report, STANDING_FINDING), "finding"));
    for (Standing standing = STANDING_SAFE; standing < STANDING_COUNT; standing++)
        if (report_count(report, standing))
            g_string_append_printf(text, ", %s %s",
                                   say_number(report->arena, report_count(report, standing)),
                                   others[standing]);
    if (report->graph->unresolved_calls)
        g_string_append_printf(
            text, "; %s",
            say_count(report->arena, report->graph->unresolved_calls, "unresolved indirect call"));
    if (report->loaded.fallbacks->len)
        g_string_append_printf(text, "; %s read by tree-sitter",
                               say_count(report->arena, report->loaded.fallbacks->len, "file"));
    const char *omissions = say_omissions(report);
    if (omissions)
        g_string_append_printf(text, "; %s", omissions);
    if (report->loaded.failures->len)
        g_string_append_printf(text, "; %s not read",
                               say_count(report->arena, report->loaded.failures->len, "file"));
    return text->str;
}

const char *report_path(const Report *report, const char *path)
{
    const char *below = path_below(path, report->root);
    return below ? below : path;
}

const char *item_fingerprint(const Report *report, const Item *item)
{
    /* By name and not by place, so that moving functions about changes nothing. */
    const Function *first = item->cycle->members->pdata[0];
    FOR_EACH (Function, member, item->cycle->members)
        if (strcmp(member->name, first->name) < 0)
            first = member;
    const char *key =
        arena_format(report->arena, "%s %s", first->name, report_path(report, first->source->path));
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    return arena_text(report->arena, hash, FINGERPRINT_LENGTH);
}
