#include "tool/report/outcome.h"

#include "tool/graph/shape.h"

/* An interpreter's cycle has hundreds of members. */
enum { MAX_NAMES_IN_LINE = 8 };

static char *list_names(const Cycle *cycle, guint most)
{
    GString *names = g_string_new(NULL);
    guint count = cycle->members->len, shown = count > most ? most - 1 : count;
    FOR_EACH (const Function, member, cycle->members)
        if (member_index < shown)
            g_string_append_printf(names, "%s%s", member_index ? ", " : "", member->name);
    if (shown < count)
        g_string_append_printf(names, " and %u more", count - shown);
    return g_string_free(names, false);
}

static void print_at(const Console *console, const Cycle *cycle, Severity severity,
                     const char *message)
{
    console_print(console, &(Diagnostic){.severity = severity,
                                         .place = function_place(cycle->members->pdata[0]),
                                         .message = message,
                                         .omits_source_line = true});
}

void outcome_print_line(const Console *console, const Cycle *cycle, Severity severity,
                        const char *fate)
{
    g_autofree char *names = list_names(cycle, MAX_NAMES_IN_LINE);
    g_autofree char *message =
        g_strdup_printf("%s: %s %s recursion; %s", names, shape_name(shape_of(cycle)),
                        cycle->members->len == 1 ? "self" : "mutual", fate);
    print_at(console, cycle, severity, message);
}

bool outcome_leaves_recursion(const CycleOutcome *self)
{
    return !self->strategy || (self->remaining && self->remaining->len > 0);
}

static void print_refusals(const Console *console, const GPtrArray *refusals, const char *lead,
                           const char *rule)
{
    FOR_EACH (const Refusal, refusal, refusals) {
        const Function *function = refusal->function;
        g_autofree char *message =
            g_strdup_printf("%s '%s': %s", lead, function->name, refusal->reason);
        Place place = refusal->place.source ? refusal->place : function_place(function);
        console_print(console, &(Diagnostic){SEVERITY_WARNING, place, message, rule, false});
    }
}

void outcome_print(const Console *console, const CycleOutcome *outcome)
{
    print_refusals(console, outcome->refusals, "cannot rewrite", "refused");
    print_refusals(console, outcome->warnings, "in", "other-configuration");
    if (!outcome->strategy) {
        outcome_print_line(console, outcome->cycle, SEVERITY_NOTE, "left recursive");
        return;
    }
    g_autofree char *frame = outcome->frame_size
                                 ? g_strdup_printf("%zu-byte frames", outcome->frame_size)
                                 : g_strdup("no frames");
    g_autofree char *fate = g_strdup_printf(
        "%s: %s, %s", outcome_leaves_recursion(outcome) ? "partly rewritten" : "rewritten",
        outcome->strategy, frame);
    outcome_print_line(console, outcome->cycle, SEVERITY_NOTE, fate);
    FOR_EACH (const Cycle, remaining, outcome->remaining) {
        g_autofree char *names = list_names(remaining, G_MAXUINT);
        g_autofree char *message = g_strdup_printf("still recursive: %s", names);
        print_at(console, remaining, SEVERITY_NOTE, message);
    }
}
