#include "tool/verdict/syntax.h"

#include "rewriters/model/lexer.h"

#include <math.h>
#include <string.h>

enum { CONSTANT_MAX_DEPTH = 16, TEXT_MAX_LENGTH = 60 };

/* Doubles hold whole numbers exactly up to here, with room for sums. */
static const double largest_exact = 1e15;

const Node *syntax_outermost(const Node *node)
{
    while (node->parent && node_unwrap(node->parent) == node_unwrap(node))
        node = node->parent;
    return node;
}

const Node *syntax_uncast(const Node *node)
{
    node = node_unwrap(node);
    while (node->kind == NODE_CAST)
        node = node_unwrap(node->children[0]);
    return node;
}

bool syntax_is_target(const Node *node)
{
    node = syntax_outermost(node);
    return node->parent && node->position == 0 && node_is_store(node->parent);
}

bool syntax_is_addressed(const Node *node)
{
    const Node *parent = syntax_outermost(node)->parent;
    return parent && (parent->op == OP_ADDRESS || parent->kind == NODE_ASM);
}

bool syntax_is_before_dot(const Node *node)
{
    const Node *parent = syntax_outermost(node)->parent;
    return parent && parent->kind == NODE_MEMBER && parent->op == OP_NONE;
}

bool syntax_is_in_loop(const Node *node)
{
    for (; node; node = node->parent) {
        double again;
        bool runs_once =
            node->kind == NODE_DO && syntax_constant(node->children[1], &again) && again == 0;
        if (node_is_loop(node) && !runs_once)
            return true;
    }
    return false;
}

bool syntax_may_be_integer(const Node *node)
{
    TypeKind kind = node->type->kind;
    return kind == TYPE_INTEGER || kind == TYPE_BOOL || kind == TYPE_UNKNOWN;
}

bool syntax_calls_any(const Node *call, const char *names)
{
    const Symbol *callee = call->kind == NODE_CALL ? node_callee(call) : NULL;
    return callee && strstr(names, callee->name) && word_is_any(callee->name, names);
}

bool syntax_overwrites(const Node *call)
{
    return call->count > 1 &&
           syntax_calls_any(call, "memset memcpy memmove bzero explicit_bzero fread "
                                  "__builtin_memset __builtin_memcpy __builtin_memmove");
}

static double combine(Operator op, double left, double right)
{
    switch (op) {
    case OP_ADD:
        return left + right;
    case OP_SUBTRACT:
        return left - right;
    case OP_MULTIPLY:
        return left * right;
    case OP_DIVIDE:
        return trunc(left / right);
    case OP_SHIFT_LEFT:
        return left * exp2(right);
    default:
        return NAN;
    }
}

static const Node *constant_initializer(const Symbol *symbol)
{
    if (!symbol || symbol->kind == SYMBOL_PARAMETER || !symbol->type->is_const ||
        symbol->type->is_volatile || symbol->type->kind != TYPE_INTEGER)
        return NULL;
    return symbol->declaration ? node_child(symbol->declaration, 0) : symbol->initializer;
}

/* NAN if there is none. */
static double fold(const Node *node, unsigned depth)
{
    if (!node || depth > CONSTANT_MAX_DEPTH)
        return NAN;
    node = node_unwrap(node);
    double value = NAN;
    if (node->has_value)
        value = (double)node->value;
    else if (node->kind == NODE_NAME)
        value = fold(constant_initializer(node->symbol), depth + 1);
    else if (node->kind == NODE_CAST && node->type->size >= sizeof(int32_t))
        value = fold(node->children[0], depth + 1);
    else if (node->op == OP_NEGATE)
        value = -fold(node->children[0], depth + 1);
    else if (node->kind == NODE_BINARY)
        value = combine(node->op, fold(node->children[0], depth + 1),
                        fold(node->children[1], depth + 1));
    const Type *type = node->type;
    bool wraps = value < 0 && type && type->kind == TYPE_INTEGER && type->size && !type->is_signed;
    return wraps || (type && type->kind == TYPE_FLOATING) ? NAN : value;
}

bool syntax_constant(const Node *node, double *value)
{
    *value = fold(node, 0);
    return fabs(*value) < largest_exact;
}

const char *syntax_text(Arena *arena, const Function *function, const Node *node)
{
    GString *text = arena_string(arena);
    if (function->spans_files || node->span.end > function->source->length)
        return "...";
    Lexer lexer = lexer_over(function->source->text, node->span);
    uint32_t end = node->span.begin;
    for (Token token; (token = lexer_next_code(&lexer)).kind != TOKEN_END; end = token.span.end) {
        uint32_t length = token.span.end - token.span.begin;
        if (text->len && token.span.begin != end)
            g_string_append_c(text, ' ');
        if (text->len + length > TEXT_MAX_LENGTH)
            return g_string_append(text, "...")->str;
        g_string_append_len(text, token.text, length);
    }
    return text->str;
}
