/* The formats that are JSON: our own, SARIF 2.1.0 and GitLab's code quality report. */
#include "tool/check/formats.h"

#include "tool/check/wording.h"

#include <jansson.h>

/* Paths and source text are bytes, and JSON holds only Unicode. NULL gives null. */
static json_t *text(const char *bytes)
{
    g_autofree char *valid = bytes ? g_utf8_make_valid(bytes, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

static void print_document(const Report *report, json_t *document)
{
    json_dumpf(document, report->output.stream, JSON_INDENT(2));
    fputc('\n', report->output.stream);
    json_decref(document);
}

static int line_of(Place place)
{
    return (int)source_line(place.source, place.offset);
}

/* Adds the place to `object`, and returns it. */
static json_t *with_place(const Report *report, json_t *object, Place place)
{
    json_object_set_new(object, "file", text(path_names_show(report->names, place.source->path)));
    json_object_set_new(object, "line", json_integer(line_of(place)));
    json_object_set_new(object, "column", json_integer(source_column(place.source, place.offset)));
    return object;
}

static json_t *overflow_depths(const Report *report, const Verdict *verdict)
{
    json_t *depths = json_array();
    uint64_t sizes[3];
    for (size_t i = 0, count = report_stack_sizes(report, sizes); i < count; i++)
        json_array_append_new(depths,
                              json_pack("{sI sI}", "stack_bytes", (json_int_t)sizes[i], "depth",
                                        (json_int_t)(sizes[i] / verdict->level_bytes)));
    return depths;
}

static json_t *cycle_object(const Report *report, const Item *item)
{
    const Verdict *verdict = item->verdict;
    json_t *functions = json_array(), *path = json_array();
    FOR_EACH (Function, member, item->cycle->members)
        json_array_append_new(functions,
                              with_place(report, json_pack("{so}", "name", text(member->name)),
                                         function_place(member)));
    FOR_EACH (Call, call, verdict->path) {
        json_t *step = json_pack("{so so sb}", "caller", text(call->caller->name), "callee",
                                 text(call->callee->name), "indirect", call->is_indirect);
        json_array_append_new(path, with_place(report, step, call_place(call)));
    }
    json_t *guard = verdict->guard.source
                        ? with_place(report, json_pack("{so}", "note", text(verdict->guard_note)),
                                     verdict->guard)
                        : json_null();
    json_t *object = json_object();
    json_object_set_new(object, "verdict", text(verdict_name(verdict->kind)));
    json_object_set_new(object, "shape", text(shape_name(item->shape)));
    json_object_set_new(object, "functions", functions);
    json_object_set_new(object, "status", text(standing_name(item->standing)));
    json_object_set_new(object, "rule", text(rule_text(item->rule)->name));
    json_object_set_new(object, "reason", text(verdict->reason));
    json_object_set_new(object, "allowed_because", text(item->allowance));
    json_object_set_new(object, "limit",
                        verdict->limit ? json_integer((json_int_t)verdict->limit) : json_null());
    json_object_set_new(object, "guard", guard);
    json_object_set_new(object, "path", path);
    json_object_set_new(object, "bytes_per_level", json_integer((json_int_t)verdict->level_bytes));
    json_object_set_new(object, "overflows", overflow_depths(report, verdict));
    json_object_set_new(object, "rewrite", text(say_command(report, item)));
    json_object_set_new(object, "fingerprint", text(item_fingerprint(report, item)));
    return object;
}

static json_t *problem_list(const Report *report, const GPtrArray *problems)
{
    json_t *list = json_array();
    FOR_EACH (FileProblem, problem, problems)
        json_array_append_new(list,
                              json_pack("{so so}", "file",
                                        text(path_names_show(report->names, problem->job->path)),
                                        "error", text(problem->error->message)));
    return list;
}

void print_json(const Report *report)
{
    json_t *cycles = json_array();
    FOR_EACH (Item, item, report->items)
        json_array_append_new(cycles, cycle_object(report, item));
    json_t *summary = json_pack(
        "{sI sI sI sI sb}", "files", (json_int_t)report->file_count, "findings",
        (json_int_t)report_count(report, STANDING_FINDING), "unresolved_indirect_calls",
        (json_int_t)report->graph->unresolved_calls, "unparsed_functions",
        (json_int_t)report->loaded.omitted_functions, "partial", report->loaded.is_partial);
    print_document(report,
                   json_pack("{si so so so so}", "version", 1, "cycles", cycles, "summary", summary,
                             "read_by_tree_sitter", problem_list(report, report->loaded.fallbacks),
                             "not_read", problem_list(report, report->loaded.failures)));
}

static json_t *message(const char *words)
{
    return json_pack("{so}", "text", text(words));
}

static json_t *artifact(const Report *report, const char *path)
{
    const char *shown = report_path(report, path);
    g_autofree char *escaped = g_uri_escape_string(shown, "/", false);
    if (g_path_is_absolute(shown))
        return json_pack("{ss+}", "uri", "file://", escaped);
    return json_pack("{ss ss}", "uri", escaped, "uriBaseId", "%SRCROOT%");
}

/* `note` may be NULL. */
static json_t *location(const Report *report, Place place, const char *note)
{
    Span line = source_line_span(place.source, place.offset);
    g_autofree char *before =
        g_utf8_make_valid(place.source->text + line.begin, (gssize)(place.offset - line.begin));
    int column = (int)g_utf8_strlen(before, -1) + !text_mark_length(before);
    return json_pack("{s{so s{si si}} so*}", "physicalLocation", "artifactLocation",
                     artifact(report, place.source->path), "region", "startLine", line_of(place),
                     "startColumn", column, "message", note ? message(note) : NULL);
}

static json_t *sarif_rule(Rule rule)
{
    const RuleText *words = rule_text(rule);
    return json_pack("{ss so so s{ss ss} s{ss} s{s[ss]}}", "id", words->name, "shortDescription",
                     message(words->title), "fullDescription", message(words->help), "help", "text",
                     words->help, "markdown", words->help, "defaultConfiguration", "level",
                     rule == RULE_INFINITE ? "error" : "warning", "properties", "tags",
                     "reliability", "external/cwe/cwe-674");
}

static json_t *sarif_result(const Report *report, const Item *item)
{
    const Verdict *verdict = item->verdict;
    json_t *steps = json_array(), *related = json_array();
    FOR_EACH (Call, call, verdict->path)
        json_array_append_new(
            steps, json_pack("{so}", "location",
                             location(report, call_place(call), say_call(report, call))));
    if (verdict->guard.source)
        json_array_append_new(related, location(report, verdict->guard, verdict->guard_note));
    const char *level = item->standing != STANDING_FINDING ? "note"
                        : item->rule == RULE_INFINITE      ? "error"
                                                           : "warning";
    const char *fingerprint = item_fingerprint(report, item);
    return json_pack("{ss si ss so s[o] so s[{s[{so}]}] s{ss+ ss}}", "ruleId",
                     rule_text(item->rule)->name, "ruleIndex", (int)item->rule, "level", level,
                     "message", message(say_everything(report, item)), "locations",
                     location(report, function_place(item_function(item)), NULL),
                     "relatedLocations", related, "codeFlows", "threadFlows", "locations", steps,
                     "partialFingerprints", "primaryLocationLineHash", fingerprint, ":1",
                     "cycle/v1", fingerprint);
}

static void add_notification(json_t *list, const Report *report, const FileProblem *problem,
                             const char *level, const char *words)
{
    json_array_append_new(list,
                          json_pack("{ss so s[{s{so}}]}", "level", level, "message", message(words),
                                    "locations", "physicalLocation", "artifactLocation",
                                    artifact(report, problem->job->path)));
}

void print_sarif(const Report *report)
{
    json_t *rules = json_array(), *results = json_array(), *notifications = json_array();
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        json_array_append_new(rules, sarif_rule(rule));
    FOR_EACH (Item, item, report->items)
        if (report_shows(report, item))
            json_array_append_new(results, sarif_result(report, item));
    FOR_EACH (FileProblem, problem, report->loaded.fallbacks)
        add_notification(notifications, report, problem, "warning", say_fallback(report, problem));
    FOR_EACH (FileProblem, problem, report->loaded.failures)
        add_notification(notifications, report, problem, "error", problem->error->message);
    const char *omissions = say_omissions(report);
    if (omissions)
        json_array_append_new(notifications,
                              json_pack("{ss so}", "level",
                                        report->loaded.is_partial ? "warning" : "note", "message",
                                        message(omissions)));
    json_t *run = json_pack("{s{s{ss ss so}} s[{sb so}] ss so}", "tool", "driver", "name",
                            "unrecurse", "semanticVersion", UNRECURSE_VERSION, "rules", rules,
                            "invocations", "executionSuccessful", report->loaded.failures->len == 0,
                            "toolExecutionNotifications", notifications, "columnKind",
                            "unicodeCodePoints", "results", results);
    print_document(report, json_pack("{ss ss s[o]}", "$schema",
                                     "https://json.schemastore.org/sarif-2.1.0.json", "version",
                                     "2.1.0", "runs", run));
}

void print_gitlab(const Report *report)
{
    static const char *const severities[RULE_COUNT] = {[RULE_UNBOUNDED] = "major",
                                                       [RULE_INFINITE] = "critical",
                                                       [RULE_TOO_DEEP] = "major",
                                                       [RULE_ANY] = "minor"};
    json_t *issues = json_array();
    FOR_EACH (Item, item, report->items) {
        if (!report_shows(report, item))
            continue;
        Place place = function_place(item_function(item));
        json_array_append_new(
            issues,
            json_pack("{so ss ss ss s{so s{si}} s{so}}", "description",
                      text(say_headline(report, item)), "check_name", rule_text(item->rule)->name,
                      "fingerprint", item_fingerprint(report, item), "severity",
                      item->standing == STANDING_FINDING ? severities[item->rule] : "info",
                      "location", "path", text(report_path(report, place.source->path)), "lines",
                      "begin", line_of(place), "content", "body",
                      text(say_everything(report, item))));
    }
    print_document(report, issues);
}
