/* Expressions, with their types as far as declarations in sight tell them. Any part of a tree with
 * errors may be missing, and is then an empty NODE_OTHER. */
#include "tool/parse/treesitter/builder.h"

#include <string.h>

static Operator operator_of(Token token, Operator first, Operator last)
{
    for (Operator op = first; op <= last; op++)
        if (operator_text(op)[0] == token.text[0] && token_is(token, operator_text(op)))
            return op;
    return OP_NONE;
}

static const Syntax *second(const Syntax *syntax)
{
    const Syntax *part = syntax->child ? syntax->child->next : NULL;
    while (part && part->kind == SYNTAX_ERROR)
        part = part->next;
    return part;
}

static Node *push(Builder *self, const Syntax *part, const Syntax *whole)
{
    Node *node = part ? builder_expression(self, part) : builder_node(self, NODE_OTHER, whole);
    g_ptr_array_add(self->nodes, node);
    return node;
}

/* Pushes an operand whose value is used. */
static const Type *push_value(Builder *self, const Syntax *part, const Syntax *whole)
{
    Node *node = push(self, part, whole);
    return node->converted = builder_decayed(self, node->type);
}

Node *builder_name(Builder *self, const Lexeme *name, bool is_called)
{
    Node *node = builder_node(self, NODE_NAME, &(Syntax){.first = name, .last = name});
    if (name->class != KEYWORD_NONE) { /* a type, as a macro's argument */
        node->kind = NODE_UNEVALUATED;
        return node;
    }
    if (self->view && token_is_any(name->token, "NULL nullptr false FALSE true TRUE") &&
        !builder_find(self, name->token, false)) {
        char initial = g_ascii_tolower(name->token.text[0]);
        node->kind = NODE_CONSTANT;
        node->has_value = true;
        node->value = initial == 't';
        node->type = node->converted = initial == 'n'
                                           ? builder_pointer_to(self, builder_builtin(self, "void"))
                                           : builder_builtin(self, "int");
        return node;
    }
    if (self->view && !token_is_any(name->token, "__func__ __FUNCTION__ __PRETTY_FUNCTION__"))
        node->symbol = builder_resolve(self, name, is_called);
    builder_set_name(self, node, name);
    if (!node->symbol)
        return node;
    const int64_t *value = g_hash_table_lookup(self->values, node->symbol);
    node->has_value = value != NULL;
    node->value = value ? *value : 0;
    node->type = node->converted = node->symbol->type;
    return node;
}

static const Type *pointee(Builder *self, const Type *type)
{
    return type->kind == TYPE_POINTER ? builder_complete(self, type->target)
                                      : &builder_unknown_type;
}

/* The usual arithmetic conversions (C11 6.3.1.8). */
static const Type *common_type(Builder *self, const Type *left, const Type *right)
{
    if (left->kind == TYPE_POINTER || right->kind == TYPE_POINTER)
        return left->kind == TYPE_POINTER ? left : right;
    if (left->kind == TYPE_UNKNOWN || right->kind == TYPE_UNKNOWN)
        return &builder_unknown_type;
    if (left->kind != right->kind && (left->kind == TYPE_FLOATING || right->kind == TYPE_FLOATING))
        return left->kind == TYPE_FLOATING ? left : right;
    const Type *wider =
        left->size > right->size || (left->size == right->size && !left->is_signed) ? left : right;
    return type_is_scalar(wider) && wider->size < 4 ? builder_builtin(self, "int") : wider;
}

static void read_binary(Builder *self, Node *node, const Syntax *syntax)
{
    const Type *left = push_value(self, syntax->child, syntax),
               *right = push_value(self, second(syntax), syntax);
    if (!syntax->child || !second(syntax))
        return;
    Token token = second(syntax)->first[-1].token;
    if (syntax->kind == SYNTAX_ASSIGNMENT_EXPRESSION) {
        token.span.end--;
        node->kind = NODE_ASSIGNMENT;
        node->op = operator_of(token, OP_MULTIPLY, OP_BIT_OR);
        node->type = left;
        return;
    }
    Operator op = node->op = operator_of(token, OP_MULTIPLY, OP_COMMA);
    node->kind = op == OP_NONE ? NODE_OTHER : NODE_BINARY;
    if (op == OP_COMMA)
        node->type = right;
    else if ((op >= OP_LESS && op <= OP_NOT_EQUAL) || op >= OP_AND)
        node->type = builder_builtin(self, "int");
    else if (left->kind == TYPE_POINTER && right->kind == TYPE_POINTER)
        node->type = builder_builtin(self, "long");
    else
        node->type =
            common_type(self, left, op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT ? left : right);
}

static void read_unary(Builder *self, Node *node, const Syntax *syntax)
{
    if (token_is(syntax->first->token, "&&")) {
        node->kind = NODE_LABEL_ADDRESS;
        builder_set_name(self, node, syntax->last);
        return;
    }
    bool is_postfix = syntax->child && syntax->child->first == syntax->first;
    node->op = is_postfix ? operator_of(syntax->last->token, OP_POST_INCREMENT, OP_POST_DECREMENT)
                          : operator_of(syntax->first->token, OP_PRE_INCREMENT, OP_NOT);
    node->kind = node->op == OP_NONE ? NODE_OTHER : NODE_UNARY;
    if (node->op == OP_ADDRESS) {
        node->type = builder_pointer_to(self, push(self, syntax->child, syntax)->type);
        return;
    }
    const Type *operand = push_value(self, syntax->child, syntax);
    node->type = node->op == OP_DEREFERENCE ? pointee(self, operand)
                 : node->op == OP_NOT       ? builder_builtin(self, "int")
                 : node->op >= OP_PLUS      ? common_type(self, operand, operand)
                                            : operand;
}

static const Type *result_of(const Type *callee)
{
    callee = callee->kind == TYPE_POINTER ? callee->target : callee;
    return callee->kind == TYPE_FUNCTION ? callee->target : &builder_unknown_type;
}

static void read_call(Builder *self, Node *node, const Syntax *syntax)
{
    const Syntax *callee = syntax->child;
    bool is_named = callee && callee->kind == SYNTAX_IDENTIFIER;
    if (is_named &&
        token_is_any(callee->first->token, "__builtin_constant_p offsetof __builtin_offsetof "
                                           "__builtin_types_compatible_p")) {
        node->kind = NODE_UNEVALUATED;
    } else {
        Node *name = is_named ? builder_name(self, callee->first, true) : NULL;
        if (name)
            g_ptr_array_add(self->nodes, name);
        node->kind = NODE_CALL;
        node->type = result_of((name ? name : push(self, callee, syntax))->type);
    }
    FOR_EACH_SYNTAX (argument, second(syntax))
        push_value(self, argument, syntax);
}

/* A prototype is parsed only when a field of the result is asked for. */
static const Type *object_type(Builder *self, Node *object)
{
    Node *call = node_unwrap(object);
    const Symbol *callee = call->kind == NODE_CALL ? node_callee(call) : NULL;
    if (!callee || call->type->kind != TYPE_UNKNOWN)
        return builder_decayed(self, object->type);
    Token name = {TOKEN_WORD, {0, (uint32_t)strlen(callee->name)}, callee->name};
    const Item *item = view_lookup(self->view, name)->declaration;
    if (item)
        builder_declare_item(self, item);
    return object->type = object->converted = call->type = call->converted =
               result_of(callee->type);
}

static void read_member(Builder *self, Node *node, const Syntax *syntax)
{
    const Type *type = object_type(self, push(self, syntax->child, syntax));
    node->kind = NODE_MEMBER;
    node->op =
        syntax->last > syntax->first && syntax->last[-1].mark != '.' ? OP_DEREFERENCE : OP_NONE;
    node->symbol =
        builder_field(self, node->op == OP_NONE ? type : pointee(self, type), syntax->last);
    node->type = node->symbol->type;
    builder_set_name(self, node, syntax->last);
}

static void read_size(Builder *self, Node *node, const Syntax *syntax)
{
    const Syntax *operand = syntax->child;
    const Type *type = &builder_unknown_type;
    if (!operand || operand->kind != SYNTAX_TYPE_DESCRIPTOR) {
        type = push(self, operand, syntax)->type;
    } else if (lexeme_is_name(operand->first) && operand->last->mark == ']') {
        /* The grammar takes sizeof(a[0]) for a type. */
        Node *array = builder_name(self, operand->first, false);
        g_ptr_array_add(self->nodes, array);
        if (operand->first + 3 == operand->last && array->symbol &&
            array->symbol->kind != SYMBOL_TYPEDEF)
            type = pointee(self, builder_decayed(self, array->type));
    } else {
        type = builder_type_name(self, operand);
    }
    type = builder_complete(self, type);
    node->kind = NODE_UNEVALUATED;
    node->type = builder_builtin(self, "unsigned long");
    node->value =
        (int64_t)(token_is(syntax->first->token, "sizeof") ? type->size : type->alignment);
    node->has_value = node->value > 0;
}

static void read_selection(Builder *self, Node *node, const Syntax *syntax)
{
    Node *control = builder_node(self, NODE_UNEVALUATED, syntax->child ? syntax->child : syntax);
    guint mark = self->nodes->len;
    push(self, syntax->child, syntax);
    builder_adopt(self, control, mark);
    g_ptr_array_add(self->nodes, control);
    for (const Syntax *arm = second(syntax); arm; arm = arm->next)
        if (arm->kind != SYNTAX_TYPE_DESCRIPTOR)
            push(self, arm, syntax);
    node->kind = NODE_SELECTION;
}

static void read_conditional(Builder *self, Node *node, const Syntax *syntax)
{
    const Syntax *condition = syntax_field(syntax, FIELD_CONDITION),
                 *then = syntax_field(syntax, FIELD_CONSEQUENCE);
    const Type *type = push_value(self, condition, syntax);
    if (then)
        type = push_value(self, then, syntax);
    else
        g_ptr_array_add(self->nodes,
                        builder_absent(self, (condition ? condition : syntax)->last->origin.end));
    node->kind = NODE_CONDITIONAL;
    node->type =
        common_type(self, type, push_value(self, syntax_field(syntax, FIELD_ALTERNATIVE), syntax));
}

/* Follows the designators of an element. Moves `position` to the first one's field. */
static Symbol *designate(Builder *self, const Syntax *pair, const Type **type, guint *position)
{
    Symbol *field = NULL;
    for (const Syntax *designator = pair->child; designator && designator->next;
         designator = designator->next) {
        if (designator->first->mark == '[') {
            *type = (*type)->kind == TYPE_ARRAY ? (*type)->target : &builder_unknown_type;
            continue;
        }
        field = builder_field(self, *type, designator->last);
        const GPtrArray *fields = builder_fields(self, *type);
        if (designator == pair->child && fields &&
            !g_ptr_array_find((GPtrArray *)fields, field, position))
            *position = fields->len;
        *type = field->type;
    }
    return field;
}

/* unrecurse: allow: syntax trees are at most NODE_MAX_DEPTH deep */
Node *builder_initializer(Builder *self, const Syntax *syntax, const Type *type)
{
    if (syntax->kind != SYNTAX_INITIALIZER_LIST) {
        Node *value = builder_expression(self, syntax);
        value->converted =
            type->kind == TYPE_ARRAY ? value->type : builder_decayed(self, value->type);
        return value;
    }
    Node *list = builder_node(self, NODE_INITIALIZER_LIST, syntax);
    list->type = list->converted = type;
    const GPtrArray *fields = builder_fields(self, type);
    guint mark = self->nodes->len, position = 0;
    FOR_EACH_SYNTAX (part, syntax) {
        Node *element = builder_node(self, NODE_ELEMENT, part);
        const Syntax *value =
            part->kind == SYNTAX_INITIALIZER_PAIR ? syntax_field(part, FIELD_VALUE) : NULL;
        const Type *inner = type;
        if (value)
            element->symbol = designate(self, part, &inner, &position);
        else if (fields && position < fields->len)
            inner = (element->symbol = fields->pdata[position])->type;
        else
            inner = type->kind == TYPE_ARRAY ? type->target : &builder_unknown_type;
        position++;
        Node *child = builder_initializer(self, value ? value : part, inner);
        element->type = element->converted = child->converted;
        node_set_children(element, self->arena, &child, 1);
        g_ptr_array_add(self->nodes, element);
    }
    builder_adopt(self, list, mark);
    return list;
}

static void read_cast(Builder *self, Node *node, const Syntax *syntax)
{
    const Syntax *value = syntax_field(syntax, FIELD_VALUE);
    node->type = builder_type_name(self, syntax_field(syntax, FIELD_TYPE));
    if (!value)
        return;
    node->kind = syntax->kind == SYNTAX_CAST_EXPRESSION ? NODE_CAST : NODE_COMPOUND_LITERAL;
    g_ptr_array_add(self->nodes, builder_initializer(self, value, node->type));
}

static void read_parts(Builder *self, Node *node, const Syntax *syntax)
{
    switch (syntax->kind) {
    case SYNTAX_NUMBER_LITERAL:
        node->kind = NODE_CONSTANT;
        builder_read_constant(self, node, syntax->last->token);
        break;
    case SYNTAX_STRING_LITERAL:
    case SYNTAX_CONCATENATED_STRING:
        node->kind = NODE_STRING;
        node->type = builder_pointer_to(self, builder_builtin(self, "char"));
        break;
    case SYNTAX_PARENTHESIZED_EXPRESSION:
        if (syntax->child && syntax->child->kind == SYNTAX_COMPOUND_STATEMENT) {
            node->kind = NODE_STATEMENT_EXPRESSION;
            g_ptr_array_add(self->nodes, builder_statement(self, syntax->child));
        } else {
            node->kind = NODE_PARENTHESES;
            node->type = push(self, syntax->child, syntax)->type;
        }
        break;
    case SYNTAX_COMPOUND_STATEMENT: /* a macro's argument */
        node->kind = NODE_STATEMENT_EXPRESSION;
        g_ptr_array_add(self->nodes, builder_statement(self, syntax));
        break;
    case SYNTAX_UNARY_EXPRESSION:
    case SYNTAX_POINTER_EXPRESSION:
    case SYNTAX_UPDATE_EXPRESSION:
        read_unary(self, node, syntax);
        break;
    case SYNTAX_BINARY_EXPRESSION:
    case SYNTAX_COMMA_EXPRESSION:
    case SYNTAX_ASSIGNMENT_EXPRESSION:
        read_binary(self, node, syntax);
        break;
    case SYNTAX_CONDITIONAL_EXPRESSION:
        read_conditional(self, node, syntax);
        break;
    case SYNTAX_CALL_EXPRESSION:
        read_call(self, node, syntax);
        break;
    case SYNTAX_SUBSCRIPT_EXPRESSION:
        node->kind = NODE_SUBSCRIPT;
        node->type = pointee(self, push_value(self, syntax->child, syntax));
        push_value(self, second(syntax), syntax);
        break;
    case SYNTAX_FIELD_EXPRESSION:
        read_member(self, node, syntax);
        break;
    case SYNTAX_CAST_EXPRESSION:
    case SYNTAX_COMPOUND_LITERAL_EXPRESSION:
        read_cast(self, node, syntax);
        break;
    case SYNTAX_GENERIC_EXPRESSION:
        read_selection(self, node, syntax);
        break;
    case SYNTAX_SIZEOF_EXPRESSION:
        read_size(self, node, syntax);
        break;
    default:
        FOR_EACH_SYNTAX (part, syntax)
            push(self, part, syntax);
    }
}

/* unrecurse: allow: syntax trees are at most NODE_MAX_DEPTH deep */
Node *builder_expression(Builder *self, const Syntax *syntax)
{
    if (syntax->kind == SYNTAX_IDENTIFIER)
        return builder_name(self, syntax->first, false);
    /* The parentheses that were doubled to tell them from a cast's. */
    if (syntax->kind == SYNTAX_PARENTHESIZED_EXPRESSION && syntax->child &&
        syntax->child->first == syntax->first)
        syntax = syntax->child;
    Node *node = builder_node(self, NODE_OTHER, syntax);
    guint mark = self->nodes->len;
    read_parts(self, node, syntax);
    builder_adopt(self, node, mark);
    node->converted = node->type;
    return node;
}
