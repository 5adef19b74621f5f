/* The values of literals, and of the constant expressions in bounds and enumerations. */
#include "tool/parse/treesitter/builder.h"

#include <string.h>

static void read_character(Node *node, Token token)
{
    const char *quote = memchr(token.text, '\'', token_length(token));
    size_t length = quote ? token_length(token) - (size_t)(quote - token.text) : 0;
    if (length < 3)
        return;
    g_autofree char *escaped = g_strndup(quote + 1, length - 2);
    if (g_str_has_prefix(escaped, "\\x")) {
        node->value = (int64_t)g_ascii_strtoull(escaped + 2, NULL, 16);
    } else if (strcmp(escaped, "\\a") == 0) {
        node->value = '\a';
    } else if (strcmp(escaped, "\\") != 0 && (escaped[0] == '\\' || length == 3)) {
        g_autofree char *plain = g_strcompress(escaped);
        node->value = (unsigned char)plain[0];
    } else {
        return;
    }
    node->has_value = node->value < 128; /* beyond that, the sign of char decides */
}

void builder_read_constant(Builder *self, Node *node, Token token)
{
    node->type = builder_builtin(self, "int");
    if (token.kind == TOKEN_LITERAL) {
        read_character(node, token);
        return;
    }
    char digits[80], *suffix = NULL;
    size_t length = 0;
    for (uint32_t i = 0; i < token_length(token) && length + 1 < sizeof digits; i++)
        if (token.text[i] != '\'')
            digits[length++] = g_ascii_tolower(token.text[i]);
    digits[length] = '\0';
    bool is_binary = g_str_has_prefix(digits, "0b");
    uint64_t value = g_ascii_strtoull(is_binary ? digits + 2 : digits, &suffix, is_binary ? 2 : 0);
    if (suffix[strspn(suffix, "ul")] != '\0') {
        node->type = builder_builtin(self, "double");
        return;
    }
    node->has_value = true;
    node->value = (int64_t)value;
    bool is_long = strchr(suffix, 'l') || value > G_MAXINT32;
    if (strchr(suffix, 'u') || value > G_MAXINT64)
        node->type = builder_builtin(self, is_long ? "unsigned long" : "unsigned int");
    else if (is_long)
        node->type = builder_builtin(self, "long");
}

static bool apply(Operator op, uint64_t left, uint64_t right, uint64_t *result)
{
    switch (op) {
    case OP_ADD:
    case OP_PLUS:
        *result = left + right;
        return true;
    case OP_SUBTRACT:
    case OP_NEGATE:
        *result = left - right;
        return true;
    case OP_MULTIPLY:
        *result = left * right;
        return true;
    case OP_DIVIDE:
        *result = right ? left / right : 0;
        return (int64_t)right > 0 && (int64_t)left >= 0;
    case OP_SHIFT_LEFT:
        *result = left << (right % 64);
        return right < 64;
    case OP_SHIFT_RIGHT:
        *result = left >> (right % 64);
        return right < 64 && (int64_t)left >= 0;
    case OP_BIT_OR:
        *result = left | right;
        return true;
    default:
        return false;
    }
}

/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
bool builder_fold(const Node *node, int64_t *value)
{
    node = node_unwrap(node);
    if (node->has_value) {
        *value = node->value;
        return true;
    }
    if (node->kind == NODE_CAST)
        return builder_fold(node->children[0], value);
    int64_t left = 0, right = 0;
    return (node->kind == NODE_UNARY ||
            (node->kind == NODE_BINARY && builder_fold(node->children[0], &left))) &&
           builder_fold(node->children[node->count - 1], &right) &&
           apply(node->op, (uint64_t)left, (uint64_t)right, (uint64_t *)value);
}
