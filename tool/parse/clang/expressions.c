/* Expressions. libclang shows implicit casts, va_arg, `a ?: b` and several built-ins all as
 * "unexposed", so those are told apart by their shape and their first token. */
#include "tool/parse/clang/reader.h"

#include <string.h>

static Operator unary_operator(CXCursor cursor)
{
    static const Operator operators[] = {
        [CXUnaryOperator_PostInc] = OP_POST_INCREMENT,
        [CXUnaryOperator_PostDec] = OP_POST_DECREMENT,
        [CXUnaryOperator_PreInc] = OP_PRE_INCREMENT,
        [CXUnaryOperator_PreDec] = OP_PRE_DECREMENT,
        [CXUnaryOperator_AddrOf] = OP_ADDRESS,
        [CXUnaryOperator_Deref] = OP_DEREFERENCE,
        [CXUnaryOperator_Plus] = OP_PLUS,
        [CXUnaryOperator_Minus] = OP_NEGATE,
        [CXUnaryOperator_Not] = OP_COMPLEMENT,
        [CXUnaryOperator_LNot] = OP_NOT,
        [CXUnaryOperator_Real] = OP_REAL,
        [CXUnaryOperator_Imag] = OP_IMAGINARY,
        [CXUnaryOperator_Extension] = OP_EXTENSION,
    };
    size_t kind = clang_getCursorUnaryOperatorKind(cursor);
    return kind < G_N_ELEMENTS(operators) ? operators[kind] : OP_NONE;
}

static Operator binary_operator(CXCursor cursor)
{
    static const Operator operators[] = {
        [CXBinaryOperator_Mul] = OP_MULTIPLY,    [CXBinaryOperator_MulAssign] = OP_MULTIPLY,
        [CXBinaryOperator_Div] = OP_DIVIDE,      [CXBinaryOperator_DivAssign] = OP_DIVIDE,
        [CXBinaryOperator_Rem] = OP_REMAINDER,   [CXBinaryOperator_RemAssign] = OP_REMAINDER,
        [CXBinaryOperator_Add] = OP_ADD,         [CXBinaryOperator_AddAssign] = OP_ADD,
        [CXBinaryOperator_Sub] = OP_SUBTRACT,    [CXBinaryOperator_SubAssign] = OP_SUBTRACT,
        [CXBinaryOperator_Shl] = OP_SHIFT_LEFT,  [CXBinaryOperator_ShlAssign] = OP_SHIFT_LEFT,
        [CXBinaryOperator_Shr] = OP_SHIFT_RIGHT, [CXBinaryOperator_ShrAssign] = OP_SHIFT_RIGHT,
        [CXBinaryOperator_And] = OP_BIT_AND,     [CXBinaryOperator_AndAssign] = OP_BIT_AND,
        [CXBinaryOperator_Xor] = OP_BIT_XOR,     [CXBinaryOperator_XorAssign] = OP_BIT_XOR,
        [CXBinaryOperator_Or] = OP_BIT_OR,       [CXBinaryOperator_OrAssign] = OP_BIT_OR,
        [CXBinaryOperator_LT] = OP_LESS,         [CXBinaryOperator_GT] = OP_GREATER,
        [CXBinaryOperator_LE] = OP_LESS_EQUAL,   [CXBinaryOperator_GE] = OP_GREATER_EQUAL,
        [CXBinaryOperator_EQ] = OP_EQUAL,        [CXBinaryOperator_NE] = OP_NOT_EQUAL,
        [CXBinaryOperator_LAnd] = OP_AND,        [CXBinaryOperator_LOr] = OP_OR,
        [CXBinaryOperator_Comma] = OP_COMMA,
    };
    size_t kind = clang_getCursorBinaryOperatorKind(cursor);
    return kind < G_N_ELEMENTS(operators) ? operators[kind] : OP_NONE;
}

Node *reader_unevaluated(Reader *self, Node *operand)
{
    Node *node = reader_node(self, NODE_UNEVALUATED);
    node_begin_with(node, operand);
    node_end_with(node, operand);
    node->type = node->converted = operand->type;
    node_set_children(node, self->arena, &operand, 1);
    return node;
}

static void read_operands(Reader *self, Node *node, Children operands)
{
    guint mark = self->nodes->len;
    for (guint i = 0; i < operands.count; i++)
        g_ptr_array_add(self->nodes, reader_expression(self, reader_child(self, operands, i)));
    reader_adopt(self, node, mark);
}

static void wrap_unevaluated(Reader *self, Node *parent, uint32_t position)
{
    Node *wrapper = reader_unevaluated(self, parent->children[position]);
    wrapper->parent = parent;
    wrapper->position = position;
    parent->children[position] = wrapper;
}

static void read_name(Reader *self, Node *node, CXCursor cursor)
{
    CXCursor declaration = clang_getCursorReferenced(cursor);
    node->symbol = reader_symbol(self, declaration);
    reader_set_name(self, node, node->symbol->name, clang_getCursorLocation(cursor));
    if (node->symbol->kind == SYMBOL_PARAMETER || node->type->kind == TYPE_UNKNOWN)
        node->type = node->symbol->type;
    node->has_value =
        node->symbol->kind == SYMBOL_ENUMERATOR && reader_evaluate(cursor, &node->value);
}

static void read_member(Reader *self, Node *node, CXCursor cursor, Children operands)
{
    node->symbol = reader_symbol(self, clang_getCursorReferenced(cursor));
    reader_set_name(self, node, node->symbol->name, clang_getCursorLocation(cursor));
    Node *object = reader_expression(self, reader_child(self, operands, 0));
    if (object->kind == NODE_MEMBER && object->name[0] == '\0')
        object = object->children[0];
    node_set_children(node, self->arena, &object, 1);
    node->op = object->converted->kind == TYPE_POINTER ? OP_DEREFERENCE : OP_NONE;
}

static void read_call(Reader *self, Node *node, CXCursor cursor, Children operands)
{
    read_operands(self, node, operands);
    const Symbol *callee = node_callee(node);
    if (!callee || !callee->is_system ||
        !word_is_any(callee->name, "__builtin_constant_p __builtin_classify_type "
                                   "__builtin_object_size __builtin_dynamic_object_size "
                                   "__builtin_assume"))
        return;
    node->kind = NODE_UNEVALUATED;
    node_set_children(node, self->arena, node->children + 1, node->count - 1);
    /* The others' values depend on the optimizer. */
    if (strcmp(callee->name, "__builtin_classify_type") == 0)
        node->has_value = reader_evaluate(cursor, &node->value);
}

/* A cast or a compound literal: the last operand is its own, the others are written in its type. */
static void read_typed(Reader *self, Node *node, CXCursor cursor, Children operands)
{
    guint mark = self->nodes->len;
    reader_push_bounds(self, node, clang_getCursorType(cursor),
                       (Children){operands.first, operands.count - 1});
    if (self->nodes->len > mark)
        node->kind = NODE_OTHER;
    g_ptr_array_add(self->nodes,
                    reader_expression(self, reader_child(self, operands, operands.count - 1)));
    reader_adopt(self, node, mark);
}

static void read_generic(Reader *self, Node *node, CXCursor cursor, Children operands)
{
    unsigned number = self->selection_count++;
    read_operands(self, node, operands);
    /* The chosen arm lends the selection its very type, which often tells it from the others. */
    CXType type = clang_getCursorType(cursor);
    g_autofree bool *may_run = g_new0(bool, operands.count);
    unsigned candidates = 0;
    for (guint i = 1; i < operands.count; i++) {
        may_run[i] = clang_equalTypes(type, clang_getCursorType(reader_child(self, operands, i)));
        candidates += may_run[i];
    }
    int arm =
        candidates == 1 ? -1 : reader_selected_arm(self, number, node->children[0]->converted);
    if (arm >= 0 && ((guint)arm + 1 >= operands.count || !may_run[arm + 1]))
        arm = -1;
    for (guint i = 0; i < operands.count; i++) {
        if (arm >= 0 ? i != (guint)arm + 1 : i == 0 || (candidates && !may_run[i]))
            wrap_unevaluated(self, node, i);
        else
            node->type = node->children[i]->type;
    }
}

static void read_choice(Reader *self, Node *node, Children operands)
{
    int64_t condition = 0;
    reader_evaluate(reader_child(self, operands, 0), &condition);
    read_operands(self, node, operands);
    node->type = node->children[condition ? 1 : 2]->type;
    wrap_unevaluated(self, node, 0);
    wrap_unevaluated(self, node, condition ? 2 : 1);
}

static void read_unexposed(Reader *self, Node *node, CXCursor cursor, Children operands)
{
    const char *token = reader_token(self, cursor);
    bool is_own_token =
        operands.count == 0 ||
        !clang_equalLocations(
            clang_getCursorLocation(cursor),
            clang_getRangeStart(clang_getCursorExtent(reader_child(self, operands, 0))));
    if (!is_own_token && operands.count > 1) {
        node->kind = NODE_CONDITIONAL;
        Node *parts[3] = {reader_expression(self, reader_child(self, operands, 0))};
        parts[1] = reader_absent(self, parts[0]->span.end);
        parts[2] = reader_expression(self, reader_child(self, operands, operands.count - 1));
        node_set_children(node, self->arena, parts, 3);
    } else if (word_is_any(token, "__func__ __FUNCTION__ __PRETTY_FUNCTION__ __builtin_FUNCTION")) {
        node->kind = NODE_NAME;
        node->type = reader_type(self, clang_getCursorType(cursor));
        reader_set_name(self, node, arena_text(self->arena, token, strlen(token)),
                        clang_getCursorLocation(cursor));
    } else if (strcmp(token, "__builtin_va_arg") == 0) {
        node->kind = NODE_VA_ARG;
        /* libclang puts the type's operands first. */
        read_typed(self, node, cursor, operands);
    } else if (strcmp(token, "__builtin_choose_expr") == 0 && operands.count == 3) {
        node->kind = NODE_SELECTION;
        read_choice(self, node, operands);
    } else {
        if (word_is_any(token, "__builtin_offsetof __builtin_types_compatible_p"))
            node->has_value = reader_evaluate(cursor, &node->value);
        node->kind = node->has_value ? NODE_UNEVALUATED : NODE_OTHER;
        read_operands(self, node, operands);
    }
}

static NodeKind kind_of(CXCursor cursor)
{
    switch (cursor.kind) {
    case CXCursor_DeclRefExpr:
        return NODE_NAME;
    case CXCursor_IntegerLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_FloatingLiteral:
    case CXCursor_ImaginaryLiteral:
    case CXCursor_CXXBoolLiteralExpr:
    case CXCursor_CXXNullPtrLiteralExpr:
        return NODE_CONSTANT;
    case CXCursor_StringLiteral:
        return NODE_STRING;
    case CXCursor_ParenExpr:
        return NODE_PARENTHESES;
    case CXCursor_UnaryOperator:
        return NODE_UNARY;
    case CXCursor_BinaryOperator:
        return binary_operator(cursor) == OP_NONE ? NODE_ASSIGNMENT : NODE_BINARY;
    case CXCursor_CompoundAssignOperator:
        return NODE_ASSIGNMENT;
    case CXCursor_ConditionalOperator:
        return NODE_CONDITIONAL;
    case CXCursor_CallExpr:
        return NODE_CALL;
    case CXCursor_ArraySubscriptExpr:
        return NODE_SUBSCRIPT;
    case CXCursor_MemberRefExpr:
        return NODE_MEMBER;
    case CXCursor_CStyleCastExpr:
        return NODE_CAST;
    case CXCursor_CompoundLiteralExpr:
        return NODE_COMPOUND_LITERAL;
    case CXCursor_InitListExpr:
        return NODE_INITIALIZER_LIST;
    case CXCursor_StmtExpr:
        return NODE_STATEMENT_EXPRESSION;
    case CXCursor_GenericSelectionExpr:
        return NODE_SELECTION;
    case CXCursor_UnaryExpr:
        return NODE_UNEVALUATED;
    case CXCursor_AddrLabelExpr:
        return NODE_LABEL_ADDRESS;
    default:
        return NODE_OTHER;
    }
}

/* libclang reports the type of an array or function parameter as written, also in every expression
 * that takes its type from one. Only these kinds can truly have such a type. */
static bool may_designate_array(const Node *node)
{
    return node->kind == NODE_NAME || node->kind == NODE_STRING || node->kind == NODE_MEMBER ||
           node->kind == NODE_SUBSCRIPT || node->kind == NODE_COMPOUND_LITERAL ||
           node->kind == NODE_INITIALIZER_LIST || node->op == OP_DEREFERENCE;
}

static void mend_adjusted_type(Reader *self, Node *node)
{
    const Node *operand = node_child(node, 0);
    if (!operand || operand->kind == NODE_EMPTY)
        return;
    if (node->kind == NODE_PARENTHESES || node->op == OP_EXTENSION)
        node->type = operand->type;
    else if (node->op == OP_ADDRESS && operand->type->kind == TYPE_POINTER && node->type->target &&
             node->type->target->kind != TYPE_POINTER)
        node->type = reader_pointer_to(self, operand->type);
    else if (node->kind == NODE_UNARY && node->op == OP_DEREFERENCE && operand->type->target &&
             operand->type->kind == TYPE_POINTER && operand->type->target->kind == TYPE_POINTER)
        node->type = operand->type->target;
}

static void read_parts(Reader *self, Node *node, CXCursor cursor, Children operands)
{
    guint mark = self->nodes->len;
    switch (node->kind) {
    case NODE_NAME:
        read_name(self, node, cursor);
        break;
    case NODE_CONSTANT:
        node->has_value = node->type->kind <= TYPE_INTEGER && reader_evaluate(cursor, &node->value);
        break;
    case NODE_MEMBER:
        read_member(self, node, cursor, operands);
        break;
    case NODE_CALL:
        read_call(self, node, cursor, operands);
        break;
    case NODE_CAST:
    case NODE_COMPOUND_LITERAL:
        read_typed(self, node, cursor, operands);
        break;
    case NODE_INITIALIZER_LIST:
        reader_push_elements(self, cursor, operands);
        reader_adopt(self, node, mark);
        break;
    case NODE_STATEMENT_EXPRESSION:
        g_ptr_array_add(self->nodes, reader_statement(self, reader_child(self, operands, 0)));
        reader_adopt(self, node, mark);
        break;
    case NODE_SELECTION:
        read_generic(self, node, cursor, operands);
        break;
    case NODE_UNEVALUATED:
        node->has_value = reader_evaluate(cursor, &node->value);
        node->kind = node->has_value ? NODE_UNEVALUATED : NODE_OTHER;
        read_operands(self, node, operands);
        break;
    case NODE_LABEL_ADDRESS: {
        CXCursor label = reader_child(self, reader_children(self, cursor), 0);
        reader_set_name(self, node, reader_string(self->arena, clang_getCursorSpelling(label)),
                        clang_getCursorLocation(label));
        break;
    }
    case NODE_OTHER:
        read_unexposed(self, node, cursor, operands);
        break;
    default:
        read_operands(self, node, operands);
    }
}

static bool is_implicit_cast(Reader *self, CXCursor cursor, Children operands)
{
    if (cursor.kind != CXCursor_UnexposedExpr || operands.count != 1)
        return false;
    CXCursor operand = reader_child(self, operands, 0);
    /* __func__ is an array that holds a string literal in the same way. */
    if (operand.kind == CXCursor_StringLiteral &&
        reader_type(self, clang_getCursorType(cursor))->kind == TYPE_ARRAY)
        return false;
    return clang_equalLocations(clang_getCursorLocation(cursor), clang_getCursorLocation(operand));
}

/* unrecurse: allow: reader_descend stops at NODE_MAX_DEPTH */
Node *reader_expression(Reader *self, CXCursor cursor)
{
    if (!reader_descend(self, cursor))
        return reader_absent(self, 0);
    CXCursor outermost = cursor;
    Children operands = reader_operands(self, cursor);
    while (is_implicit_cast(self, cursor, operands)) {
        cursor = reader_child(self, operands, 0);
        reader_release(self, operands);
        operands = reader_operands(self, cursor);
    }

    Node *node = reader_node(self, kind_of(cursor));
    if (node->kind == NODE_UNARY)
        node->op = unary_operator(cursor);
    else if (node->kind == NODE_BINARY || node->kind == NODE_ASSIGNMENT)
        node->op = binary_operator(cursor);
    CXType type = clang_getCursorType(cursor);
    node->type =
        may_designate_array(node) ? reader_type(self, type) : reader_adjusted_type(self, type);
    /* An extent costs time in proportion to the length of a chain of operators. */
    bool is_infix = node->kind >= NODE_BINARY && node->kind <= NODE_CONDITIONAL;
    if (!is_infix) {
        CXSourceRange extent = clang_getCursorExtent(cursor);
        reader_set_begin(self, node, clang_getRangeStart(extent));
        reader_set_end(self, node, clang_getRangeEnd(extent));
    }
    read_parts(self, node, cursor, operands);
    if (is_infix) {
        node_begin_with(node, node->children[0]);
        node_end_with(node, node->children[node->count - 1]);
    }
    mend_adjusted_type(self, node);
    node->converted = outermost.data[1] == cursor.data[1]
                          ? node->type
                          : reader_adjusted_type(self, clang_getCursorType(outermost));
    reader_release(self, operands);
    self->depth--;
    return node;
}
