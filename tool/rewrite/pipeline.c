/* An attempt expands macros until no cycle asks for more, rewrites, and parses the result. When
 * a step fails, the function to blame is refused and the attempt starts again from the user's
 * own text, so that a refused function stays byte for byte. */
#include "tool/rewrite/pipeline.h"

#include "rewriters/text/line_marks.h"
#include "tool/rewrite/same_tree.h"
#include "tool/rewrite/versions.h"

#include <string.h>

enum { MAX_ROUNDS = 40 };

/* A conversion that C forbids is only a warning to the parser, but an error in an option. */
#define STRICT_BEGIN                                                                               \
    "_Pragma(\"clang diagnostic push\") _Pragma(\"clang diagnostic error "                         \
    "\\\"-Wint-conversion\\\"\") "                                                                 \
    "_Pragma(\"clang diagnostic error \\\"-Wliteral-conversion\\\"\") "                            \
    "_Pragma(\"clang diagnostic error \\\"-Wconstant-conversion\\\"\") "                           \
    "_Pragma(\"clang diagnostic error \\\"-Wenum-conversion\\\"\") "                               \
    "_Pragma(\"clang diagnostic error \\\"-Wstring-conversion\\\"\") "                             \
    "_Pragma(\"clang diagnostic error \\\"-Wincompatible-pointer-types\\\"\") "                    \
    "_Pragma(\"clang diagnostic error "                                                            \
    "\\\"-Wimplicit-function-declaration\\\"\")" OPTION_TEXT_BEGIN
#define STRICT_END OPTION_TEXT_END "_Pragma(\"clang diagnostic pop\")"

/* One requested cycle. */
typedef struct Progress {
    const Cycle *cycle;
    RewriteOptions options;
    GPtrArray *refusals; /* Refusal, in the user's own text */
    bool may_merge;
    CycleRewrite rewrite;
} Progress;

typedef struct Pipeline {
    Arena *arena;
    const RewriteRequest *request;
    GPtrArray *cycles;     /* Progress */
    GHashTable *progress;  /* of each member, by function_key */
    GHashTable *originals; /* each member in the user's own text, by function_key */
    GHashTable *sources;   /* the user's own, by path */
    Versions versions;
    GHashTable *expanded; /* the set of keys of the functions that expansions changed */
    Session *session;
    bool must_restart;
    const char *error;
} Pipeline;

static unsigned original_line(void *context, const Source *source, uint32_t offset)
{
    const Pipeline *self = context;
    return source_line(g_hash_table_lookup(self->sources, source->path),
                       versions_original_offset(&self->versions, source->path, offset));
}

static const Unit *parse_text(void *context, const Unit *like, const char *text)
{
    Pipeline *self = context;
    guint position = 0;
    g_ptr_array_find(self->versions.units, like, &position);
    const Job *job = self->request->jobs->pdata[position];
    g_autoptr(GHashTable) overlay = g_hash_table_new(g_str_hash, g_str_equal);
    /* The widest set of names, whichever feature macros the file defines. */
    g_hash_table_insert(
        overlay, (void *)job->path,
        g_string_append(g_string_append(arena_string(self->arena), "#define _GNU_SOURCE 1\n"),
                        text));
    return arena_adopt(self->arena, parse_with_clang(job, overlay).unit, (GDestroyNotify)unit_free);
}

static Refusal *in_original(const Pipeline *self, const Function *function, uint32_t offset,
                            const char *reason)
{
    const Function *original =
        g_hash_table_lookup(self->originals, function_key(self->arena, function));
    if (function != original)
        offset = versions_original_offset(&self->versions, function->source->path, offset);
    Refusal *refusal = ARENA_NEW(self->arena, Refusal, 1);
    *refusal = (Refusal){original, {original->source, offset}, reason, false};
    return refusal;
}

static Progress *progress_of(const Pipeline *self, const Function *function)
{
    return g_hash_table_lookup(self->progress, function_key(self->arena, function));
}

static void refuse(Pipeline *self, const Refusal *refusal)
{
    GPtrArray *refusals = progress_of(self, refusal->function)->refusals;
    self->must_restart = true;
    FOR_EACH (const Refusal, earlier, refusals)
        if (earlier->function == refusal->function)
            return;
    g_ptr_array_add(refusals, (void *)refusal);
}

/* At its name, since the failure has no place in the user's text. */
static void blame(Pipeline *self, const Function *function, const char *reason)
{
    const Function *original =
        g_hash_table_lookup(self->originals, function_key(self->arena, function));
    refuse(self, in_original(self, original, original->name_offset, reason));
}

/* The functions whose edits hold `offset` of `path`; else all that edit it; else all. */
static GPtrArray *suspects(const Pipeline *self, const GPtrArray *files, const char *path,
                           uint32_t offset)
{
    GPtrArray *found = arena_list(self->arena);
    for (int strictness = 3; strictness >= 0 && found->len == 0; strictness--) {
        FOR_EACH (const GPtrArray, edits, files) {
            uint32_t before = edits_offset_before(edits, offset);
            FOR_EACH (const Edit, edit, edits) {
                const Function *owner = edit->owner;
                bool is_in_file = g_strcmp0(path, edit->source->path) == 0;
                if (owner &&
                    (strictness == 0 ||
                     (is_in_file &&
                      (strictness == 1 || (strictness == 2 ? span_holds(owner->span, before)
                                                           : span_holds(edit->result, offset))))))
                    g_ptr_array_add(found, (void *)owner);
            }
        }
    }
    return found;
}

static const Cycle *present_cycle(const Pipeline *self, const Graph *graph,
                                  const Progress *progress)
{
    if (graph == self->request->graph)
        return progress->cycle;
    const char *key = function_key(self->arena, progress->cycle->members->pdata[0]);
    FOR_EACH (const Cycle, cycle, graph->cycles)
        FOR_EACH (const Function, member, cycle->members)
            if (g_str_has_prefix(key, member->name) &&
                strcmp(function_key(self->arena, member), key) == 0)
                return cycle;
    return NULL;
}

static void rewrite_all(Pipeline *self, const Graph *graph)
{
    self->session = session_new(self->arena, self->versions.units);
    self->session->context = self;
    self->session->original_line = original_line;
    self->session->parse_statements = parse_statements;
    self->session->parse_text = parse_text;
    FOR_EACH (Progress, progress, self->cycles) {
        const Cycle *cycle = present_cycle(self, graph, progress);
        if (!cycle || cycle->members->len != progress->cycle->members->len) {
            self->error = "internal error: a cycle changed when macros were expanded";
            return;
        }
        GPtrArray *refusals = arena_list(self->arena);
        FOR_EACH (const Refusal, known, progress->refusals) {
            FOR_EACH (const Function, member, cycle->members) {
                if (strcmp(member->name, known->function->name) != 0 ||
                    strcmp(member->source->path, known->function->source->path) != 0)
                    continue;
                Refusal *present = ARENA_NEW(self->arena, Refusal, 1);
                *present = (Refusal){member, function_place(member), NULL, false};
                g_ptr_array_add(refusals, present);
            }
        }
        progress->rewrite =
            rewrite_cycle(self->session, cycle, &progress->options, refusals, progress->may_merge);
    }
}

static void check_expanded_trees(Pipeline *self, const GPtrArray *edits, GHashTable *reshaped)
{
    FOR_EACH (const Edit, edit, edits) {
        const Function *before = edit->owner;
        char *key = function_key(self->arena, before);
        g_hash_table_add(self->expanded, key);
        if (!g_hash_table_add(reshaped, (void *)before))
            continue;
        const Function *after = g_hash_table_lookup(self->versions.functions, key);
        if (!after || first_difference(before, after))
            blame(self, before,
                  "a macro hides code that must change, and does not mean the same when expanded "
                  "one level; write it out");
    }
}

/* Returns whether any cycle asked for expansions. */
static bool expand_once(Pipeline *self, bool is_last_round)
{
    GPtrArray *edits = arena_list(self->arena);
    GHashTable *reshaped = arena_map_by_address(self->arena);
    FOR_EACH (Progress, progress, self->cycles) {
        FOR_EACH (Edit, edit, progress->rewrite.expansions) {
            g_ptr_array_add(edits, edit);
            if (g_hash_table_contains(progress->rewrite.reshaped, edit->owner))
                g_hash_table_add(reshaped, (void *)edit->owner);
            if (is_last_round)
                blame(
                    self, edit->owner,
                    "its macros do not stop expanding; write out those that hold calls or returns");
        }
    }
    if (edits->len == 0 || is_last_round)
        return false;
    GPtrArray *files = edits_by_file(self->arena, edits);
    FOR_EACH (GPtrArray, file, files)
        versions_set(&self->versions, file, edits_apply(file, self->arena));
    GPtrArray *errors = versions_parse(&self->versions, files);
    FOR_EACH (const ParseError, error, errors) {
        GPtrArray *functions = suspects(self, files, error->path, error->offset);
        FOR_EACH (const Function, function, functions)
            blame(self, function,
                  arena_format(self->arena,
                               "a macro hides code that must change, and does not compile when "
                               "expanded one level (%s); write it out",
                               error->message));
    }
    if (errors->len == 0)
        check_expanded_trees(self, edits, reshaped);
    return true;
}

/* Refusals that came after expansions must be known from the start, to undo those. */
static void learn_refusals(Pipeline *self)
{
    bool is_wasted = false;
    GHashTable *rewritten = arena_map_by_name(self->arena);
    FOR_EACH (Progress, progress, self->cycles)
        FOR_EACH (const SupportUse, use, progress->rewrite.uses)
            g_hash_table_add(rewritten, function_key(self->arena, use->function));
    g_autoptr(GList) keys = g_hash_table_get_keys(self->expanded);
    for (const GList *key = keys; key; key = key->next)
        is_wasted |= !g_hash_table_contains(rewritten, key->data);
    FOR_EACH (Progress, progress, self->cycles) {
        guint known = progress->refusals->len;
        bool must_restart = self->must_restart;
        FOR_EACH (const Refusal, refusal, progress->rewrite.refusals)
            if (is_wasted && refusal->reason && !refusal->is_of_call)
                refuse(self, in_original(self, refusal->function, refusal->place.offset,
                                         refusal->reason));
        self->must_restart = must_restart || progress->refusals->len > known;
    }
}

/* The edits of each file, with its support code. */
static GPtrArray *final_edits(Pipeline *self, bool is_for_user)
{
    GPtrArray *edits = arena_list(self->arena);
    FOR_EACH (const Progress, progress, self->cycles) {
        FOR_EACH (const Edit, edit, progress->rewrite.edits) {
            GString *text = g_string_append(arena_string(self->arena), edit->text);
            g_string_replace(text, OPTION_TEXT_BEGIN, is_for_user ? "" : STRICT_BEGIN, 0);
            g_string_replace(text, OPTION_TEXT_END, is_for_user ? "" : STRICT_END, 0);
            Edit *copy = edits_add(edits, self->arena, edit->source, edit->span, text->str);
            copy->owner = edit->owner;
            copy->rank = edit->rank;
        }
    }
    GPtrArray *files = edits_by_file(self->arena, edits);
    FOR_EACH (GPtrArray, file, files) {
        GPtrArray *uses = arena_list(self->arena);
        FOR_EACH (const Progress, progress, self->cycles)
            FOR_EACH (SupportUse, use, progress->rewrite.uses)
                if (strcmp(use->function->source->path,
                           ((const Edit *)file->pdata[0])->source->path) == 0)
                    g_ptr_array_add(uses, use);
        support_add(self->session, uses, file, is_for_user);
    }
    return files;
}

static bool is_in_option_text(const Versions *result, const ParseError *error)
{
    const GString *text = error->path ? g_hash_table_lookup(result->overlay, error->path) : NULL;
    const char *begin = text ? g_strrstr_len(text->str, error->offset, OPTION_TEXT_BEGIN) : NULL;
    return begin && strstr(begin, OPTION_TEXT_END) >= text->str + error->offset;
}

static const char *why_not_compiled(Arena *arena, const ParseError *error)
{
    /* The original compiled, so a header that is missing is one of the support code's. */
    if (g_str_has_suffix(error->message, "file not found"))
        return arena_format(arena,
                            "the rewrite needs the C library (%s); to do without it, give "
                            "--overflow-handler with --allocator or --capacity",
                            error->message);
    return arena_format(arena, "the rewrite would not compile (%s); please report this",
                        error->message);
}

static void blame_errors(Pipeline *self, const Versions *result, const GPtrArray *files,
                         const GPtrArray *errors)
{
    FOR_EACH (const ParseError, error, errors) {
        GPtrArray *functions = suspects(self, files, error->path, error->offset);
        FOR_EACH (const Function, function, functions) {
            Progress *progress = progress_of(self, function);
            if (is_in_option_text(result, error)) {
                self->error = arena_format(
                    self->arena, "an overflow value, handler or allocator does not fit '%s': %s",
                    function->name, error->message);
            } else if (progress->rewrite.is_merged) {
                progress->may_merge = false;
                self->must_restart = true;
            } else {
                blame(self, function, why_not_compiled(self->arena, error));
            }
        }
    }
}

static void check_for_recursion(Pipeline *self, const Versions *result, const GPtrArray *files)
{
    const Graph *graph = graph_build(self->arena, result->units);
    GPtrArray *direct = arena_list(self->arena);
    FOR_EACH (Call, call, graph->calls)
        if (!call->is_indirect && !call->is_opaque)
            g_ptr_array_add(direct, call);
    GPtrArray *cycles = cycles_find(self->arena, graph->functions, direct);
    FOR_EACH (const Cycle, cycle, cycles) {
        FOR_EACH (const Call, call, cycle->calls) {
            FOR_EACH (const GPtrArray, edits, files) {
                if (strcmp(((const Edit *)edits->pdata[0])->source->path,
                           call->caller->source->path) != 0)
                    continue;
                FOR_EACH (const Edit, edit, edits) {
                    const Progress *progress =
                        edit->owner && span_holds(edit->result, call->node->span.begin)
                            ? progress_of(self, edit->owner)
                            : NULL;
                    if (progress && progress->rewrite.remaining->len == 0 &&
                        progress->options.style != STYLE_LIFTED)
                        blame(self, edit->owner,
                              "the rewrite would still be recursive; please report this");
                }
            }
        }
    }
}

static void verify(Pipeline *self)
{
    GPtrArray *files = final_edits(self, false);
    if (files->len == 0)
        return;
    Versions result = self->versions;
    result.units = arena_list(self->arena);
    g_ptr_array_extend(result.units, self->versions.units, NULL, NULL);
    result.history = arena_map_by_name(self->arena);
    FOR_EACH (GPtrArray, file, files)
        versions_set(&result, file, edits_apply(file, self->arena));
    GPtrArray *errors = versions_parse(&result, files);
    if (g_getenv("UNRECURSE_SKIP_CHECK"))
        return;
    blame_errors(self, &result, files, errors);
    if (errors->len == 0)
        check_for_recursion(self, &result, files);
}

static void attempt(Pipeline *self)
{
    self->must_restart = false;
    self->versions = versions_new(self->arena, self->request);
    self->expanded = arena_map_by_name(self->arena);
    const Graph *graph = self->request->graph;
    for (int round = 1;; round++) {
        rewrite_all(self, graph);
        if (self->error || !expand_once(self, round == MAX_ROUNDS) || self->must_restart)
            break;
        graph = graph_build(self->arena, self->versions.units);
    }
    if (!self->error && !self->must_restart)
        learn_refusals(self);
    if (!self->error && !self->must_restart)
        verify(self);
}

static GPtrArray *refusals_in_original(const Pipeline *self, const GPtrArray *refusals)
{
    GPtrArray *mapped = arena_list(self->arena);
    FOR_EACH (const Refusal, refusal, refusals)
        if (refusal->reason)
            g_ptr_array_add(mapped, in_original(self, refusal->function, refusal->place.offset,
                                                refusal->reason));
    return mapped;
}

static CycleOutcome *outcome_of(const Pipeline *self, const Progress *progress)
{
    Arena *arena = self->arena;
    const CycleRewrite *rewrite = &progress->rewrite;
    CycleOutcome *outcome = ARENA_NEW(arena, CycleOutcome, 1);
    *outcome = (CycleOutcome){progress->cycle,     rewrite->strategy,
                              rewrite->frame_size, refusals_in_original(self, rewrite->refusals),
                              arena_list(arena),   refusals_in_original(self, rewrite->warnings),
                              rewrite->calls};
    g_ptr_array_extend(outcome->refusals, progress->refusals, NULL, NULL);
    FOR_EACH (CallNote, note, rewrite->calls) {
        const Refusal *mapped = in_original(self, note->function, note->place.offset, NULL);
        note->function = mapped->function;
        note->place = mapped->place;
    }
    FOR_EACH (const Cycle, remaining, rewrite->remaining) {
        GPtrArray *members = arena_list(arena);
        FOR_EACH (const Function, member, remaining->members)
            g_ptr_array_add(members,
                            g_hash_table_lookup(self->originals, function_key(arena, member)));
        g_ptr_array_extend(outcome->remaining, cycles_find(arena, members, progress->cycle->calls),
                           NULL, NULL);
    }
    return outcome;
}

/* Marks the first line of the user's text after each edit. */
static void mark_lines_after(Pipeline *self, GPtrArray *edits)
{
    for (guint i = 0, count = edits->len; i < count; i++) {
        Edit *edit = edits->pdata[i];
        const Source *source = edit->source;
        if (edit->rank == RANK_SUPPORT) {
            GString *text = arena_string(self->arena);
            line_marks_append(text, LINE_OF_SUPPORT);
            edit->text = g_string_append(text, edit->text)->str;
        }
        Lexer lexer = lexer_over(source->text, (Span){edit->span.end, source->length});
        Token token = lexer_next(&lexer);
        while (token.kind != TOKEN_END && !text_starts_line(source->text, token.span.begin))
            token = lexer_next(&lexer);
        GString *mark = arena_string(self->arena);
        line_marks_append(mark, original_line(self, source, token.span.begin));
        if (token.kind != TOKEN_END)
            edits_add(edits, self->arena, source, (Span){token.span.begin, token.span.begin},
                      mark->str);
    }
}

static GPtrArray *changes_of(Pipeline *self)
{
    GPtrArray *changes = arena_list(self->arena), *files = final_edits(self, true);
    FOR_EACH (GPtrArray, edits, files) {
        bool marks_lines = false;
        FOR_EACH (const Edit, edit, edits)
            marks_lines |=
                edit->owner && progress_of(self, edit->owner)->options.writes_line_directives;
        if (marks_lines)
            mark_lines_after(self, edits);
        FileChange *change = ARENA_NEW(self->arena, FileChange, 1);
        change->original =
            g_hash_table_lookup(self->sources, ((const Edit *)edits->pdata[0])->source->path);
        change->text = edits_apply(edits, self->arena);
        if (marks_lines)
            change->text = line_marks_resolve(self->arena, change->text, change->original);
        g_ptr_array_add(changes, change);
    }
    return changes;
}

/* The set of places, as "offset path", where one text gives functions of several names. */
static GHashTable *find_templates(Arena *arena, const GPtrArray *units)
{
    GHashTable *names = arena_map_by_name(arena), *templates = arena_map_by_name(arena);
    FOR_EACH (const Unit, unit, units) {
        FOR_EACH (const Function, function, unit->functions) {
            char *place =
                arena_format(arena, "%u %s", function->body->span.begin, function->source->path);
            const char *name = g_hash_table_lookup(names, place);
            if (name && strcmp(name, function->name) != 0 && !function->body->begins_in_macro)
                g_hash_table_add(templates, place);
            g_hash_table_insert(names, place, (void *)function->name);
        }
    }
    return templates;
}

static void add_cycle(Pipeline *self, const Cycle *cycle, GHashTable *templates)
{
    const RewriteRequest *request = self->request;
    Progress *progress = ARENA_NEW(self->arena, Progress, 1);
    *progress = (Progress){cycle, request->options_for(request->context, cycle),
                           arena_list(self->arena), .may_merge = true};
    g_ptr_array_add(self->cycles, progress);
    FOR_EACH (Function, member, cycle->members) {
        char *key = function_key(self->arena, member);
        g_hash_table_insert(self->progress, key, progress);
        g_hash_table_insert(self->originals, key, member);
        g_hash_table_insert(self->sources, (void *)member->source->path, (void *)member->source);
        if (!request->may_edit(request->context, member->source->path))
            blame(self, member, "its file is not among those that this run may change");
        else if (g_hash_table_contains(templates,
                                       arena_format(self->arena, "%u %s", member->body->span.begin,
                                                    member->source->path)))
            blame(self, member,
                  "its file is included several times to make functions of different names, which "
                  "one rewrite cannot serve");
    }
}

RewriteResult pipeline_run(Arena *arena, const RewriteRequest *request)
{
    Pipeline self = {arena,
                     request,
                     arena_list(arena),
                     arena_map_by_name(arena),
                     arena_map_by_name(arena),
                     .sources = arena_map_by_name(arena)};
    GHashTable *templates = find_templates(arena, request->units);
    FOR_EACH (const Cycle, cycle, request->cycles)
        add_cycle(&self, cycle, templates);
    do
        attempt(&self);
    while (self.must_restart && !self.error);
    RewriteResult result = {arena_list(arena), arena_list(arena), self.error};
    if (self.error)
        return result;
    FOR_EACH (const Progress, progress, self.cycles)
        g_ptr_array_add(result.outcomes, outcome_of(&self, progress));
    result.changes = changes_of(&self);
    return result;
}
