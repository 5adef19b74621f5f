#include "rewriters/obstacles.h"

#include "rewriters/analysis/flow.h"
#include "rewriters/preprocessor/directives.h"

#include <string.h>

/* Each target costs a comparison on every call. */
enum { MAX_TARGETS = 32 };

static Refusal *refusal(Arena *arena, const Function *function, uint32_t offset, const char *reason)
{
    Refusal *self = ARENA_NEW(arena, Refusal, 1);
    *self = (Refusal){function, {function->source, offset}, reason, false};
    return self;
}

static const char *callee_name(const Node *node)
{
    const Symbol *callee = node && node->kind == NODE_CALL ? node_callee(node) : NULL;
    return callee && !callee->definition ? callee->name : "";
}

static bool mentions_list(const Node *call)
{
    FOR_EACH_NODE (node, call)
        if (node->kind == NODE_NAME && node->type->is_va_list)
            return true;
    return false;
}

static bool is_list_use(const Node *node)
{
    if (node->kind != NODE_NAME || !node->type->is_va_list || !node_is_evaluated(node))
        return false;
    while (node_is_expression(node->parent) && node->kind != NODE_CALL)
        node = node->parent;
    return !g_str_has_suffix(callee_name(node), "va_end");
}

static bool is_followed_by_list_use(const Step *start)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_ptr_array_add(reached, (void *)start);
    FOR_EACH (const Step, step, reached) {
        if (step->kind == STEP_NODE && is_list_use(step->node))
            return true;
        for (uint32_t i = 0; i < step->successor_count; i++)
            if (g_hash_table_add(seen, step->successors[i]))
                g_ptr_array_add(reached, step->successors[i]);
    }
    return false;
}

static bool lends_list(const Function *function)
{
    FOR_EACH_NODE (node, function->body)
        if (node->kind == NODE_NAME && node->type->is_va_list && node->parent->op == OP_ADDRESS)
            return true;
    return false;
}

/* Variable arguments lie in the native frame of their call, which a pause gives up. */
static const Node *late_use_of_arguments(Arena *arena, const Cycle *cycle, const Function *function)
{
    const Flow *flow = flow_build(arena, function->body);
    FOR_EACH (const Call, call, cycle->calls) {
        const Step *step =
            call->caller == function ? g_hash_table_lookup(flow->step_of, call->node) : NULL;
        if (step &&
            (mentions_list(call->node) || lends_list(function) || is_followed_by_list_use(step)))
            return call->node;
    }
    return NULL;
}

/* Such a declaration at file scope makes the definition an external one (6.7.4p7). */
static bool is_declared_external(const Function *function)
{
    Lexer lexer = lexer_over(function->source->text, (Span){0, function->source->length});
    bool is_extern = false, may_be_inline = false;
    int depth = 0;
    for (Token token; (token = lexer_next_code(&lexer)).kind != TOKEN_END;) {
        depth += token_is(token, "{") - token_is(token, "}");
        if (depth == 0 && token_is(token, function->name) && (is_extern || !may_be_inline))
            return true;
        bool goes_on = !token_is_any(token, "; }") && token.kind != TOKEN_DIRECTIVE;
        bool is_macro = false;
        if (depth == 0 && token.kind == TOKEN_WORD) {
            g_autofree char *word = g_strndup(token.text, token.span.end - token.span.begin);
            is_macro = g_hash_table_contains(function->unit->macros, word);
        }
        is_extern = goes_on && (is_extern || token_is(token, "extern"));
        may_be_inline = goes_on && (may_be_inline || is_macro ||
                                    token_is_any(token, "inline __inline __inline__"));
    }
    return false;
}

static bool is_inline_definition(const Function *function)
{
    return function->is_inline && function->symbol->is_external &&
           !(function->source == function->unit->sources->pdata[0] &&
             is_declared_external(function));
}

/* Such an #include, of a table say, can stay where it is. */
static bool includes_only_statics(Arena *arena, const Function *function)
{
    const Directives *directives = directives_read(arena, function->source);
    for (const Node *node = function->body; node;) {
        if (!directives_include_at(directives, node->span.begin)) {
            node = node_next(node, function->body);
            continue;
        }
        if (node->kind != NODE_DECLARATION || node->parent->kind != NODE_BLOCK)
            return false;
        FOR_EACH_NODE (part, node)
            if (symbol_is_local(part->symbol) ||
                (part->kind == NODE_LOCAL_NAME && part->symbol->kind != SYMBOL_FUNCTION))
                return false;
        node = node_after(node, function->body);
    }
    return true;
}

bool function_calls_setjmp(const Function *function)
{
    FOR_EACH_NODE (node, function->body)
        if (strstr(callee_name(node), "setjmp"))
            return true;
    return false;
}

Refusal *obstacle_in_function(Arena *arena, const Cycle *cycle, const Function *function)
{
    if (function->spans_files && !includes_only_statics(arena, function))
        return refusal(
            arena, function, function->name_offset,
            "part of its body is in an #included file; move that text into the function");
    FOR_EACH_NODE (node, function->body) {
        const char *name = callee_name(node);
        if (strstr(name, "setjmp") || word_is_any(name, "vfork getcontext"))
            return refusal(
                arena, function, node->span.begin,
                arena_format(arena,
                             "it calls %s, whose native frame must outlast the calls that follow",
                             strstr(name, "setjmp") ? "setjmp" : name));
        if (word_is_any(name, "__builtin_frame_address __builtin_return_address "
                              "__builtin_apply_args __builtin_va_arg_pack"))
            return refusal(arena, function, node->span.begin,
                           arena_format(arena,
                                        "%s looks at the native stack, which the rewrite changes",
                                        name));
    }
    const Node *late = function->is_variadic ? late_use_of_arguments(arena, cycle, function) : NULL;
    if (late)
        return refusal(arena, function, late->span.begin,
                       "its variable arguments are still needed after this call begins; read them "
                       "and call va_end first");
    if (is_inline_definition(function))
        return refusal(arena, function, function->name_offset,
                       "an inline function that is not static may not use the static support code; "
                       "make it static inline");
    return NULL;
}

static const Type *parameter_type(const Call *call, uint32_t position)
{
    return ((const Symbol *)call->callee->variables->pdata[position])->type;
}

bool call_is_impossible(const Call *call)
{
    if (!call->is_indirect || call->is_opaque)
        return false;
    bool differs = call->node->count - 1 < call->callee->parameter_count;
    for (uint32_t i = 0; !differs && i < call->callee->parameter_count; i++)
        differs = (parameter_type(call, i)->kind == TYPE_POINTER) !=
                  (call->node->children[i + 1]->converted->kind == TYPE_POINTER);
    return differs;
}

static bool has_type_of_callee(const Call *call)
{
    bool is_same = call->node->count - 1 == call->callee->parameter_count &&
                   type_equals(call->node->type, call->callee->result);
    for (uint32_t i = 0; is_same && i < call->callee->parameter_count; i++)
        is_same = type_equals(parameter_type(call, i), call->node->children[i + 1]->converted);
    return is_same;
}

Refusal *obstacle_at_call(Arena *arena, const GPtrArray *targets)
{
    const Call *first = targets->pdata[0];
    uint32_t offset = first->node->span.begin;
    if (first->is_opaque)
        return refusal(arena, first->caller, offset,
                       arena_format(arena,
                                    "'%s' is entered from code that cannot be edited here, such as "
                                    "a library's callback",
                                    first->callee->name));
    if (!first->is_indirect)
        return NULL;
    if (targets->len > MAX_TARGETS)
        return refusal(
            arena, first->caller, offset,
            arena_format(
                arena, "this call through a pointer may reach %u members, too many to compare with",
                targets->len));
    FOR_EACH (const Call, call, targets) {
        const Function *callee = call->callee;
        if (!callee->symbol->is_external &&
            strcmp(callee->source->path, call->caller->source->path) != 0)
            return refusal(arena, call->caller, offset,
                           arena_format(arena,
                                        "this call through a pointer may reach '%s', which is "
                                        "static in another file and so cannot be compared with",
                                        callee->name));
        if (!has_type_of_callee(call))
            return refusal(
                arena, call->caller, offset,
                arena_format(arena, "this call through a pointer does not have the type of '%s'",
                             callee->name));
    }
    return NULL;
}
