#include "tool/explain/lesson.h"

#include "tool/config/value.h"
#include "tool/explain/instrument.h"
#include "tool/project/compile_command.h"
#include "tool/report/quantity.h"

#include <string.h>

enum {
    DEFAULT_SECONDS = 5,
    MAX_SECONDS = 24 * 60 * 60,
    DEFAULT_STACK = 8 * MIB,
    MIN_STACK = 64 * KIB,
    MAX_STACK = 128 * MIB,
    /* What probes cost, at most, in time and in stack. */
    TRACED_SLOWDOWN = 6,
    TRACED_GROWTH = 16,
    LOOP_EVENTS_PER_EVENT = 8,
    TURNS_AFTER_OVERFLOW = 200,
};

static const Diagnostic *read_options(Lesson *self)
{
    Arena *arena = self->arena;
    const LessonOptions *options = &self->options;
    self->stack_bytes = DEFAULT_STACK;
    self->seconds = DEFAULT_SECONDS;
    Value stack = {"--stack-size", options->stack_size, NO_PLACE};
    Value time = {"--time-limit", options->time_limit, NO_PLACE};
    const Diagnostic *error;
    if ((stack.text && (error = value_size(stack, arena, &self->stack_bytes))) ||
        (time.text && (error = value_count(time, arena, &self->seconds))))
        return error;
    self->seconds = MIN(self->seconds, MAX_SECONDS);
    if (self->stack_bytes < MIN_STACK || self->stack_bytes > MAX_STACK)
        return value_mistake(stack, arena, "a size from 64K to 128M");
    if (options->call && options->arguments)
        return diagnostic_error(arena, NO_PLACE, "--args is for main, which --call does not run");
    self->arguments = compile_command_split(arena, options->arguments ? options->arguments : "");
    return self->arguments ? NULL
                           : diagnostic_error(arena, NO_PLACE, "--args has an unmatched quote");
}

static const Function *find_function(const Lesson *self, const char *name)
{
    FOR_EACH (const Function, function, self->graph->functions)
        if (strcmp(function->name, name) == 0)
            return function;
    return NULL;
}

static const Cycle *cycle_of(const Lesson *self, const Function *function)
{
    FOR_EACH (const Cycle, cycle, self->graph->cycles)
        if (g_ptr_array_find(cycle->members, function, NULL))
            return cycle;
    return NULL;
}

/* Function: those that the run starts in. */
static const Diagnostic *find_starts(const Lesson *self, GPtrArray *starts)
{
    if (self->options.call) {
        FOR_EACH_NODE (node, self->original.call->body) {
            const Symbol *callee = node->kind == NODE_CALL ? node_callee(node) : NULL;
            if (callee && find_function(self, callee->name))
                g_ptr_array_add(starts, (Function *)find_function(self, callee->name));
            else if (callee && !callee->is_system &&
                     !g_hash_table_contains(self->unit->names, callee->name))
                return diagnostic_error(self->arena, NO_PLACE, "--call: %s has no function '%s'",
                                        path_name(self->job->path), callee->name);
        }
    } else if (find_function(self, "main")) {
        g_ptr_array_add(starts, (Function *)find_function(self, "main"));
    } else if (self->linked->len) {
        g_ptr_array_extend(starts, self->graph->functions, NULL, NULL);
    } else {
        const Cycle *first = self->graph->cycles->pdata[0];
        const Function *member = first->members->pdata[0];
        return diagnostic_error(
            self->arena, NO_PLACE, "%s has no main; say what to run, as in --call '%s(%s)'",
            path_name(self->job->path), member->name, member->parameter_count ? "..." : "");
    }
    return NULL;
}

/* The one that --function names, or else the nearest to where the run starts. */
static const Diagnostic *choose_cycle(Lesson *self)
{
    Arena *arena = self->arena;
    const char *name = self->options.function;
    if (self->graph->cycles->len == 0)
        return diagnostic_error(arena, NO_PLACE, "%s has no recursion to explain",
                                path_name(self->job->path));
    GPtrArray *reached = arena_list(arena);
    const Diagnostic *error = find_starts(self, reached);
    if (error)
        return error;
    if (name && !(self->cycle = cycle_of(self, find_function(self, name))))
        return diagnostic_error(arena, NO_PLACE, "--function: %s has no recursive function '%s'",
                                path_name(self->job->path), name);
    FOR_EACH (const Function, function, reached) {
        if (self->cycle || (self->cycle = cycle_of(self, function)))
            break;
        /* A function that is only named may be called from a library, as a thread's is. */
        FOR_EACH_NODE (node, function->body) {
            Function *named =
                node->kind == NODE_NAME && node->symbol ? node->symbol->definition : NULL;
            if (named && !g_ptr_array_find(reached, named, NULL))
                g_ptr_array_add(reached, named);
        }
        FOR_EACH (const Call, call, self->graph->calls)
            if (call->caller == function && !g_ptr_array_find(reached, call->callee, NULL))
                g_ptr_array_add(reached, (Function *)call->callee);
    }
    if (!self->cycle)
        return diagnostic_error(arena, NO_PLACE,
                                "%s reaches no recursive function; name one in --call",
                                self->options.call ? self->options.call : "main");
    FOR_EACH (const Function, member, self->cycle->members) {
        if (member->source != self->unit->sources->pdata[0])
            return diagnostic_error(arena, function_place(member),
                                    "'%s' is defined in another file; explain that one",
                                    member->name);
        if (member->spans_files || member->body->begins_in_macro)
            return diagnostic_error(
                arena, function_place(member),
                "'%s' has no lines to step through: its body comes from a macro "
                "or an #include",
                member->name);
    }
    return NULL;
}

static bool may_edit(void *context, const char *path)
{
    (void)context;
    (void)path;
    return true;
}

static RewriteOptions options_for(void *context, const Cycle *cycle)
{
    (void)cycle;
    return (RewriteOptions){.style = *(const Style *)context, .writes_line_directives = true};
}

static GPtrArray *list_of(Arena *arena, const void *item)
{
    GPtrArray *list = arena_list(arena);
    g_ptr_array_add(list, (void *)item);
    return list;
}

static Rewritten rewrite(const Lesson *self, Style style)
{
    Arena *arena = self->arena;
    RewriteResult result =
        pipeline_run(arena, &(RewriteRequest){.jobs = list_of(arena, self->job),
                                              .units = list_of(arena, self->unit),
                                              .graph = self->graph,
                                              .cycles = list_of(arena, self->cycle),
                                              .threads = 1,
                                              .context = &style,
                                              .may_edit = may_edit,
                                              .options_for = options_for});
    if (result.error)
        return (Rewritten){.why_not = result.error};
    const CycleOutcome *outcome = result.outcomes->pdata[0];
    if (outcome->refusals->len)
        return (Rewritten){.why_not = ((const Refusal *)outcome->refusals->pdata[0])->reason};
    if (result.changes->len != 1)
        return (Rewritten){.why_not = "the rewrite is not of this file alone"};
    const GString *text = ((const FileChange *)result.changes->pdata[0])->text;
    Version *version = ARENA_NEW(arena, Version, 1);
    const ParseError *error =
        version_parse(version, arena, self->job, text->str, text->len, self->options.call);
    if (error)
        return (Rewritten){.why_not = error->message};
    version_find_functions(version, arena, self->cycle, self->unit);
    return (Rewritten){version, outcome, NULL};
}

static const Diagnostic *record(const Lesson *self, const Bench *bench, const GString *text,
                                RunRequest request, Recording *recording)
{
    request.arguments = self->arguments;
    request.input = self->options.input;
    const Diagnostic *error = bench_build(bench, text, self->linked, self->options.call != NULL);
    return error ? error : bench_run(bench, &request, recording);
}

static const Diagnostic *record_loop(Lesson *self, const Bench *bench, RunRequest request)
{
    if (!self->textbook.version)
        return NULL;
    const GString *text = instrument(self->arena, self->textbook.version, self->cycle, PROBE_LOOP);
    const struct urx_record *traced = self->traced.record;
    request.stack_bytes = self->stack_bytes;
    request.max_events = (uint64_t)LOOP_EVENTS_PER_EVENT * LESSON_MAX_EVENTS;
    request.max_turns = traced->traced_turns + (traced->is_cut ? 2 : TURNS_AFTER_OVERFLOW);
    request.stop_depth = 0;
    request.stops_when_cut = false;
    if (self->measured.ending.kind != ENDING_EXIT)
        request.seconds = self->seconds;
    self->looped = ARENA_NEW(self->arena, Recording, 1);
    return record(self, bench, text, request, self->looped);
}

static const Diagnostic *record_all(Lesson *self)
{
    Arena *arena = self->arena;
    g_auto(Bench) bench = {0};
    RunRequest request = {.stack_bytes = self->stack_bytes, .seconds = self->seconds};
    const Diagnostic *error;
    if ((error = bench_open(&bench, arena, self->job)) || (error = bench_build_recorder(&bench)) ||
        (error = record(self, &bench, instrument(arena, &self->original, self->cycle, PROBE_LEVELS),
                        request, &self->measured)))
        return error;
    self->compiler = path_name(bench.compiler->pdata[0]);

    const struct urx_record *measured = self->measured.record;
    request.stack_bytes = TRACED_GROWTH * self->stack_bytes;
    request.max_events = LESSON_MAX_EVENTS;
    request.max_turns = UINT64_MAX;
    request.stop_depth = measured->has_overflowed ? measured->depth : 0;
    request.stops_when_cut = self->measured.ending.kind == ENDING_TIME_LIMIT;
    request.seconds *= request.stops_when_cut ? 1 : TRACED_SLOWDOWN;
    error = record(self, &bench, instrument(arena, &self->original, self->cycle, PROBE_CALLS),
                   request, &self->traced);
    return error ? error : record_loop(self, &bench, request);
}

const Diagnostic *lesson_make(Lesson *self, bool wants_stages)
{
    Arena *arena = self->arena;
    const Diagnostic *error = read_options(self);
    if (error)
        return error;
    const Source *source = self->unit->sources->pdata[0];
    const char *call = self->options.call;
    if (call) {
        char *trimmed = g_strstrip(arena_text(arena, call, strlen(call)));
        if (g_str_has_suffix(trimmed, ";"))
            trimmed[strlen(trimmed) - 1] = '\0';
        call = self->options.call = trimmed;
    }
    const ParseError *mistake =
        version_parse(&self->original, arena, self->job, source->text, source->length, call);
    if (mistake || (call && !self->original.call))
        return diagnostic_error(arena, NO_PLACE, "--call '%s' does not compile: %s",
                                call ? call : "",
                                mistake ? mistake->message : "it is not one expression");
    self->graph = graph_build(arena, list_of(arena, self->unit));
    if ((error = choose_cycle(self)))
        return error;
    version_find_functions(&self->original, arena, self->cycle, self->unit);
    self->verdict = judge_cycle(judge_new(arena, self->graph), self->cycle);
    self->textbook = rewrite(self, STYLE_TEXTBOOK);
    self->fast = rewrite(self, STYLE_FAST);
    if (wants_stages)
        self->lifted = rewrite(self, STYLE_LIFTED);
    return record_all(self);
}

const Recording *lesson_totals(const Lesson *self)
{
    return self->traced.record->calls >= self->measured.record->calls ? &self->traced
                                                                      : &self->measured;
}
