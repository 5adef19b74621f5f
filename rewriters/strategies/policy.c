#include "rewriters/strategies/policy.h"

#include "rewriters/analysis/effects.h"
#include "rewriters/strategies/placement.h"

#include <inttypes.h>
#include <string.h>

enum { FIRST_CHUNK_BYTES = 768 };

/* Listing needs the C library, and a context that may be gone by the time of the reclaiming. */
static bool lists_stacks(const Draft *draft)
{
    const RewriteOptions *options = draft->options;
    return (draft->effects & EFFECT_MAY_JUMP) && !options->allocator_context &&
           !(options->allocate && options->overflow_handler);
}

/* Where the function comes later in the file, or only in another one. */
static void append_prototype(Member *member, const char *name, const char *type,
                             const char *parameters, Node *out)
{
    const Unit *unit = member->function->unit;
    const Place *place = g_hash_table_lookup(unit->names, name);
    if (place && (place->source != member->source || place->offset < member_start(member)))
        return;
    FOR_EACH (const Function, function, unit->functions) {
        if (strcmp(function->name, name) != 0 || function->source != member->source)
            continue;
        Span head = {function->span.begin, function->body->span.begin};
        char *text = g_strchomp(source_text(function->source, head, member->draft->arena));
        piece_append(out, piece_line(member, "%s;", text));
        return;
    }
    piece_append(out, piece_line(member, "%s%s(%s);", type, name, parameters));
}

/* Defines a static function from its head, with a %s for its name, and its statements. */
static const char *define(Member *member, const char *stem, const char *role, const char *format,
                          Node *out, ...)
{
    Arena *arena = member->draft->arena;
    const char *name = draft_global_name(member->draft, arena_format(arena, "%s_%s", stem, role));
    Node *body = piece_list(member, NODE_BLOCK, NULL);
    va_list statements;
    va_start(statements, out);
    for (const char *statement; (statement = va_arg(statements, const char *));)
        piece_append(body, policy_checked(piece_line(member, "%s", statement)));
    va_end(statements);
    GString *head = g_string_append(arena_string(arena), format);
    g_string_replace(head, "%s", name, 1);
    piece_append(out, function_definition(head->str, body));
    piece_append(out, piece_line(member, "\n"));
    return name;
}

static const char *allocator_fields(Member *member, const char *stem, Node *out)
{
    const Draft *draft = member->draft;
    const RewriteOptions *options = draft->options;
    Arena *arena = draft->arena;
    if (options->capacity)
        return "0, 0";
    if (!options->allocate)
        return lists_stacks(draft) ? "`allocate_listed, `deallocate_listed"
                                   : "`allocate, `deallocate";
    const char *context = options->allocator_context ? "`context, " : "";
    const char *context_type = options->allocator_context ? "void *, " : "";
    append_prototype(member, options->allocate, "void *",
                     arena_format(arena, "%ssize_t", context_type), out);
    append_prototype(member, options->release, "void ",
                     arena_format(arena, "%svoid *", context_type), out);
    const char *allocate_head = "static void *%s(void *`context, const void *`owner, size_t `size)";
    const char *allocate =
        define(member, stem, "allocate", allocate_head, out, "(void)`context;", "(void)`owner;",
               arena_format(arena, "return %s(%s`size);", options->allocate, context), NULL);
    const char *release = define(
        member, stem, "release", "static void %s(void *`context, void *`memory)", out,
        "(void)`context;", arena_format(arena, "%s(%s`memory);", options->release, context), NULL);
    if (!lists_stacks(draft))
        return arena_format(arena, "%s, %s", allocate, release);
    const char *listed = define(
        member, stem, "allocate_listed", allocate_head, out, "(void)`context;",
        arena_format(arena, "return `list(%s, %s, `owner, `size);", allocate, release), NULL);
    return arena_format(arena, "%s, `deallocate_listed", listed);
}

static const char *limit_text(Arena *arena, uint64_t limit, const char *otherwise)
{
    return limit ? arena_format(arena, "%" PRIu64 "U", limit) : otherwise;
}

static uint64_t depth_limit(const RewriteOptions *options)
{
    return options->max_depth && options->capacity ? MIN(options->max_depth, options->capacity)
                                                   : MAX(options->max_depth, options->capacity);
}

const char *policy_for(Member *first)
{
    Draft *draft = first->draft;
    const RewriteOptions *options = draft->options;
    Arena *arena = draft->arena;
    if (!depth_limit(options) && !options->max_bytes && !options->allocate &&
        !options->overflow_handler)
        return lists_stacks(draft) ? "`listed_heap" : "`heap";
    const char *stem = first->function->name;
    Node *out = piece_list(first, NODE_SEQUENCE, NULL);
    const char *allocator = allocator_fields(first, stem, out), *overflow = "`report, 0";
    if (options->overflow_handler) {
        append_prototype(first, options->overflow_handler, "void ", "const char *, size_t", out);
        overflow = arena_format(
            arena, "0, %s",
            define(first, stem, "overflow", "static void %s(const char *`function, size_t `depth)",
                   out, arena_format(arena, "%s(`function, `depth);", options->overflow_handler),
                   NULL));
    }
    const char *name = draft_global_name(draft, arena_format(arena, "%s_policy", stem));
    piece_append(out, piece_line(first, "static const struct `policy %s = {\n\t%s, %s, %s, %s\n};",
                                 name, limit_text(arena, depth_limit(options), "`ANY_DEPTH"),
                                 limit_text(arena, options->max_bytes, "`MAX_BYTES"), allocator,
                                 overflow));
    member_insert_before(first, out);
    return name;
}

const char *policy_overflow_value(const Member *member)
{
    GHashTable *values = member->draft->options->overflow_values;
    return values ? g_hash_table_lookup(values, member->function->name) : NULL;
}

Node *policy_checked(Node *code)
{
    Member *member = piece_of(code)->member;
    return piece_make(member, NODE_ASM, OPTION_TEXT_BEGIN "@" OPTION_TEXT_END, code, NULL);
}

Node *policy_overflow_return(Member *member, const char *value, bool has_value)
{
    if (has_value)
        return policy_checked(piece_line(member, "return %s;", value));
    return piece_list(member, NODE_BLOCK,
                      policy_checked(piece_line(member, *value ? "(void)(%s);" : "%s", value)),
                      piece_line(member, "return;"), NULL);
}

const char *policy_context(const Member *member)
{
    const char *context = member->draft->options->allocator_context;
    return context ? arena_format(member->draft->arena, "(void *)(%s)", context) : NULL;
}

size_t policy_first_frames(const Draft *draft, size_t frame_size)
{
    const RewriteOptions *options = draft->options;
    if (options->capacity)
        return depth_limit(options);
    /* Each level of what stays recursive would pay for the array. */
    size_t frames = draft->is_reentered ? 0 : FIRST_CHUNK_BYTES / frame_size;
    if (options->max_bytes)
        frames = MIN(frames, options->max_bytes / frame_size);
    return options->max_depth ? MIN(frames, options->max_depth) : frames;
}
