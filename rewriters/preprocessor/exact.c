#include "rewriters/preprocessor/exact.h"

static bool is_postfix(const Node *node)
{
    return node->op == OP_POST_INCREMENT || node->op == OP_POST_DECREMENT;
}

static bool is_list_of_statements(const Node *node)
{
    return node->kind == NODE_BLOCK || node->kind == NODE_SEQUENCE;
}

static const char *operator_words(const Node *node)
{
    return node->kind == NODE_ASSIGNMENT ? "= += -= *= /= %= &= |= ^= <<= >>="
                                         : operator_text(node->op);
}

/* The parent's own token just before `child`; NULL where the parent begins with it. */
static const char *token_before(const Node *child)
{
    const Node *parent = child->parent;
    uint32_t position = child->position;
    switch (parent->kind) {
    case NODE_IF:
    case NODE_WHILE:
    case NODE_SWITCH:
        return position == 0 ? "(" : position == 1 ? ")" : "else";
    case NODE_DO:
        return position == 0 ? "do" : "(";
    case NODE_FOR:
        return position == 0 ? "(" : position == 3 ? ")" : ";";
    case NODE_CASE:
        return position == 0 ? "case" : position == 1 ? "..." : ":";
    case NODE_DEFAULT:
    case NODE_LABEL:
        return ":";
    case NODE_RETURN:
        return "return";
    case NODE_COMPUTED_GOTO:
        return "*";
    case NODE_VARIABLE:
        return position == 0 ? "=" : "[";
    case NODE_EXPRESSION_STATEMENT:
    case NODE_MEMBER:
        return NULL;
    case NODE_ELEMENT:
        return parent->span.begin < child->span.begin ? "=" : NULL;
    case NODE_UNARY:
        return is_postfix(parent) ? NULL : operator_words(parent);
    case NODE_BINARY:
    case NODE_ASSIGNMENT:
        return position == 0 ? NULL : operator_words(parent);
    case NODE_CONDITIONAL:
        return position == 0 ? NULL : position == 1 ? "?" : ":";
    case NODE_CALL:
        return position == 0 ? NULL : position == 1 ? "(" : ",";
    case NODE_SUBSCRIPT:
        return position == 0 ? NULL : "[";
    case NODE_CAST:
    case NODE_COMPOUND_LITERAL:
        return ")";
    case NODE_INITIALIZER_LIST:
        return "{ ,";
    case NODE_SELECTION:
        return ": ,";
    default:
        return "( ,";
    }
}

/* The parent's own token just after `child`; NULL where the parent ends with it. */
static const char *token_after(const Node *child)
{
    const Node *parent = child->parent;
    uint32_t position = child->position;
    bool is_last = position + 1 == parent->count;
    switch (parent->kind) {
    case NODE_IF:
        if (position == 1)
            return parent->children[2]->span.end > parent->children[2]->span.begin ? "else" : NULL;
        return is_last ? NULL : ")";
    case NODE_WHILE:
    case NODE_SWITCH:
        return is_last ? NULL : ")";
    case NODE_DO:
        return is_last ? ")" : "while";
    case NODE_FOR:
        return is_last ? NULL : position == 2 ? ")" : ";";
    case NODE_CASE:
    case NODE_DEFAULT:
    case NODE_LABEL:
        return is_last ? NULL : ": ...";
    case NODE_EXPRESSION_STATEMENT:
    case NODE_RETURN:
    case NODE_COMPUTED_GOTO:
        return ";";
    case NODE_DECLARATION:
        return ", ;";
    case NODE_VARIABLE:
        return position == 0 ? NULL : "]";
    case NODE_ELEMENT:
    case NODE_CAST:
    case NODE_COMPOUND_LITERAL:
        return NULL;
    case NODE_MEMBER:
        return ". ->";
    case NODE_UNARY:
        return is_postfix(parent) ? operator_words(parent) : NULL;
    case NODE_BINARY:
    case NODE_ASSIGNMENT:
        return is_last ? NULL : operator_words(parent);
    case NODE_CONDITIONAL:
        return is_last ? NULL : position == 0 ? "?" : ":";
    case NODE_CALL:
        return position == 0 ? "(" : is_last ? ")" : ",";
    case NODE_SUBSCRIPT:
        return is_last ? "]" : "[";
    case NODE_INITIALIZER_LIST:
        return ", }";
    default:
        return ") ,";
    }
}

/* Absent parts have no text to share. */
static bool neighbour_overlaps(const Node *node, int direction, Span invocation)
{
    if (node->parent->kind == NODE_VARIABLE)
        return false;
    for (int64_t i = (int64_t)node->position + direction; i >= 0 && i < node->parent->count;
         i += direction) {
        Span span = node->parent->children[i]->span;
        if (span.end > span.begin)
            return span.begin < invocation.end && invocation.begin < span.end;
    }
    return false;
}

const Invocation *exact_begin_obstacle(const Source *source, Tokens tokens, const Node *node)
{
    const Invocation *invocation =
        node->begins_in_macro ? source_invocation_at(source, node->span.begin) : NULL;
    if (!invocation)
        return NULL;
    for (; node->parent && !neighbour_overlaps(node, -1, invocation->span); node = node->parent) {
        bool shares_start = node->parent->span.begin >= invocation->span.begin;
        if (is_list_of_statements(node->parent))
            return shares_start ? invocation : NULL;
        const char *expected = token_before(node);
        if (expected) {
            int before = tokens_find(tokens, invocation->span.begin) - 1;
            return !shares_start && tokens_is(tokens, before, expected) ? NULL : invocation;
        }
    }
    return invocation;
}

const Invocation *exact_end_obstacle(const Source *source, Tokens tokens, const Node *node)
{
    const Invocation *invocation =
        node->ends_in_macro ? source_invocation_at(source, node->span.end - 1) : NULL;
    if (!invocation)
        return NULL;
    for (; node->parent && !neighbour_overlaps(node, 1, invocation->span); node = node->parent) {
        bool shares_end = node->parent->span.end <= invocation->span.end;
        if (is_list_of_statements(node->parent))
            return shares_end ? invocation : NULL;
        const char *expected = token_after(node);
        if (expected) {
            int after = tokens_find(tokens, invocation->span.end);
            return !shares_end && tokens_is(tokens, after, expected) ? NULL : invocation;
        }
    }
    return invocation;
}
