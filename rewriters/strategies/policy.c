#include "rewriters/strategies/policy.h"

#include "rewriters/analysis/effects.h"
#include "rewriters/lowering/declarator.h"
#include "rewriters/strategies/placement.h"

#include <inttypes.h>
#include <string.h>

enum { FIRST_CHUNK_BYTES = 768 };

/* What it calls may overflow in turn, and the handler may then jump over this stack too. */
static bool calls_other_functions(const Draft *draft)
{
    FOR_EACH (const Member, member, draft->members) {
        FOR_EACH_NODE (node, member->function->body) {
            const Symbol *callee = node->kind == NODE_CALL ? node_callee(node) : NULL;
            if (callee && callee->definition &&
                !g_hash_table_contains(draft->members_by_function, callee->definition))
                return true;
        }
    }
    return false;
}

/* Listing needs the C library, and a context that may be gone by the time of the reclaiming. */
static bool lists_stacks(const Draft *draft)
{
    const RewriteOptions *options = draft->options;
    bool may_jump = (draft->effects & EFFECT_MAY_JUMP) ||
                    (options->overflow_handler && calls_other_functions(draft));
    return may_jump && !options->allocator_context &&
           !(options->allocate && options->overflow_handler);
}

static bool is_static_somewhere(const Session *session, const char *name)
{
    FOR_EACH (const Unit, unit, session->units)
        FOR_EACH (const Function, function, unit->functions)
            if (!function->symbol->is_external && strcmp(function->name, name) == 0)
                return true;
    return false;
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
    /* Another file's static is left undeclared, so that it is an error now and not when linking. */
    if (!is_static_somewhere(member->draft->session, name))
        piece_append(out, policy_checked(piece_line(member, "%s%s(%s);", type, name, parameters)));
}

static void append_function(const char *head, Node *statements, Node *out)
{
    Member *member = piece_of(out)->member;
    piece_append(out, function_definition(
                          head, piece_list(member, NODE_BLOCK, policy_checked(statements), NULL)));
}

/* Defines a static function from its head, with a %s for its name, and its lines. */
static const char *define(Member *member, const char *role, const char *format, const char *lines,
                          Node *out)
{
    Arena *arena = member->draft->arena;
    const char *name = draft_global_name(
        member->draft, arena_format(arena, "%s_%s", member->function->name, role));
    GString *head = g_string_append(arena_string(arena), format);
    g_string_replace(head, "%s", name, 1);
    append_function(head->str, piece_line(member, "%s", lines), out);
    piece_append(out, piece_line(member, "\n"));
    return name;
}

static const char *allocator_fields(Member *member, Node *out)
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
    /* With a handler too, nothing may come from the C library, and errno does. */
    const char *save = options->overflow_handler ? "" : "int `saved = `ERRNO;\n";
    const char *restore = options->overflow_handler ? "" : "\n`ERRNO = `saved;";
    const char *allocate_head = "static void *%s(void *`context, const void *`owner, size_t `size)";
    const char *allocate =
        define(member, "allocate", allocate_head,
               arena_format(arena,
                            "%svoid *`memory = %s(%s`size);\n(void)`context;\n(void)`owner;%s\n"
                            "return `memory;",
                            save, options->allocate, context, restore),
               out);
    const char *release = define(member, "release", "static void %s(void *`context, void *`memory)",
                                 arena_format(arena, "%s(void)`context;\n%s(%s`memory);%s", save,
                                              options->release, context, restore),
                                 out);
    if (!lists_stacks(draft))
        return arena_format(arena, "%s, %s", allocate, release);
    const char *listed =
        define(member, "allocate_listed", allocate_head,
               arena_format(arena, "(void)`context;\nreturn `list(%s, %s, `owner, `size);",
                            allocate, release),
               out);
    return arena_format(arena, "%s, `deallocate_listed", listed);
}

static const char *limit_text(Arena *arena, uint64_t limit, const char *otherwise)
{
    if (limit > UINT32_MAX)
        return arena_format(arena, "(size_t)(sizeof(size_t) > 4 ? %" PRIu64 "U : (size_t)-1)",
                            limit);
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
    const char *allocator = allocator_fields(first, out), *overflow = "`report, 0";
    if (options->overflow_handler) {
        append_prototype(first, options->overflow_handler, "void ", "const char *, size_t", out);
        overflow = arena_format(
            arena, "0, %s",
            define(first, "overflow", "static void %s(const char *`function, size_t `depth)",
                   arena_format(arena, "%s(`function, `depth);", options->overflow_handler), out));
    }
    const char *name = draft_global_name(draft, arena_format(arena, "%s_policy", stem));
    piece_append(out, piece_line(first, "static const struct `policy %s = {\n\t%s, %s, %s, %s\n};",
                                 name, limit_text(arena, depth_limit(options), "`ANY_DEPTH"),
                                 limit_text(arena, options->max_bytes, "`MAX_BYTES"), allocator,
                                 overflow));
    member_insert_before(first, out);
    return name;
}

/* Whether `expression`, or a macro in it, names the parameter at `position`. */
static bool names_parameter(const char *expression, const Member *member, uint32_t position)
{
    const char *name = member_parameter(member, position)->symbol->name;
    Tokens tokens = tokens_of(member->draft->arena, expression);
    for (int i = 0; i < tokens.count; i++) {
        Macro *macro = macros_find_token(member->macros, tokens.items[i]);
        if (macro ? g_hash_table_contains(macros_facts(member->macros, macro)->words, name)
                  : token_is(tokens.items[i], name) && !tokens_is(tokens, i - 1, ". ->"))
            return true;
    }
    return false;
}

static const char *given_overflow_value(const Member *member)
{
    GHashTable *values = member->draft->options->overflow_values;
    return values ? g_hash_table_lookup(values, member->function->name) : NULL;
}

bool policy_lacks_overflow_value(const Member *member)
{
    const RewriteOptions *options = member->draft->options;
    return options->overflow_values && !options->overflow_handler && !given_overflow_value(member);
}

static bool is_local_anywhere(const Draft *draft, const char *word)
{
    FOR_EACH (const Member, member, draft->members)
        if (g_hash_table_contains(member->locals_by_name, word))
            return true;
    return false;
}

/* Whether `value` is one operand that means the same wherever the rewrite may put it. */
static bool can_move(const Member *member, const char *value)
{
    const Draft *draft = member->draft;
    Tokens tokens = tokens_of(draft->arena, value);
    Token last = tokens_at(tokens, tokens.count - 1);
    if (tokens.count > 1 + tokens_is(tokens, 0, "-"))
        return false;
    if (last.kind != TOKEN_WORD || token_is(last, "NULL"))
        return true;
    const char *word = token_text(last, draft->arena);
    Macro *macro = macros_find(member->macros, word);
    return draft->protocol == PROTOCOL_LOOP && !is_local_anywhere(draft, word) &&
           (macro ? g_hash_table_size(macros_facts(member->macros, macro)->words) == 0
                  : g_hash_table_contains(member->function->unit->names, word));
}

const char *policy_overflow_head(Member *member, Declarator result, const Declarator *parameters)
{
    Arena *arena = member->draft->arena;
    GString *list = arena_string(arena);
    for (uint32_t i = 0; i < member->function->parameter_count; i++) {
        Local *parameter = member_parameter(member, i);
        if (!names_parameter(given_overflow_value(member), member, i))
            continue;
        Declarator declarator =
            parameters ? parameters[i] : declarator_of(parameter, local_first_declared(parameter));
        g_string_append_printf(list, "%s%s", list->len ? ", " : "",
                               declarator_text(arena, declarator, parameter->symbol->name));
    }
    return declarator_text(
        arena, result,
        arena_format(arena, "%s(%s)", member->overflow_function, list->len ? list->str : "void"));
}

void policy_define_overflow(Member *member, const char *linkage)
{
    Draft *draft = member->draft;
    const char *value = given_overflow_value(member);
    if (!value || can_move(member, value))
        return;
    member->overflow_function = draft_global_name(
        draft, arena_format(draft->arena, "%s_overflow_value", member->function->name));
    const char *head =
        arena_format(draft->arena, "%s%s", linkage,
                     policy_overflow_head(member, declarator_of_result(member), NULL));
    Node *out = piece_list(member, NODE_SEQUENCE, NULL);
    if (strcmp(linkage, "static ") != 0)
        piece_append(out, piece_line(member, "%s;", head));
    append_function(
        head,
        piece_line(member, member_returns_value(member) ? "return %s;" : "(void)(%s);", value),
        out);
    member_insert_before(member, out);
}

const char *policy_overflow_value(const Member *member)
{
    const char *value = given_overflow_value(member);
    if (!member->overflow_function)
        return value;
    GString *list = arena_string(member->draft->arena);
    for (uint32_t i = 0; i < member->function->parameter_count; i++)
        if (names_parameter(value, member, i))
            g_string_append_printf(list, "%s%s", list->len ? ", " : "",
                                   member_parameter(member, i)->name);
    return arena_format(member->draft->arena, "%s(%s)", member->overflow_function, list->str);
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
    return piece_list(member, NODE_BLOCK, policy_checked(piece_line(member, "(void)(%s);", value)),
                      piece_line(member, "return;"), NULL);
}

static bool mentions(const Node *root, const Symbol *function, bool may_call)
{
    FOR_EACH_NODE (node, root)
        if (node->kind == NODE_NAME && node->symbol == function &&
            !(may_call && node->parent->kind == NODE_CALL && node->position == 0))
            return true;
    return false;
}

static bool is_entered_from_outside(const Member *member)
{
    const Draft *draft = member->draft;
    const Symbol *symbol = member->function->symbol;
    bool is_entered = symbol->is_external || draft->is_large;
    FOR_EACH (const Function, user, member->function->unit->functions)
        is_entered =
            is_entered ||
            mentions(user->body, symbol, g_hash_table_contains(draft->members_by_function, user));
    FOR_EACH (const Symbol, global, member->function->unit->globals)
        is_entered = is_entered || mentions(global->initializer, symbol, false);
    return is_entered;
}

static bool lacks_parameter_of(const Member *member, const Member *other, const char *context)
{
    for (uint32_t i = 0; i < other->function->parameter_count; i++)
        if (names_parameter(context, other, i) &&
            !local_find(member, member_parameter(other, i)->symbol->name,
                        member->function->body->span.begin))
            return true;
    return false;
}

const char *policy_context(const Member *member)
{
    const char *context = member->draft->options->allocator_context;
    if (!context)
        return NULL;
    FOR_EACH (const Member, other, member->draft->members)
        if (lacks_parameter_of(member, other, context) && !is_entered_from_outside(member))
            return "0";
    return arena_format(member->draft->arena, "(void *)(%s)", context);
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
