#include "rewriters/draft/piece.h"

#include "rewriters/preprocessor/exact.h"

const Type UNKNOWN_TYPE = {.kind = TYPE_UNKNOWN};
const Type INT_TYPE = {TYPE_INTEGER, "int",          {"int ", ""},
                       .size = 4,    .alignment = 4, .is_signed = true};
const Type SIZE_TYPE = {TYPE_INTEGER, "size_t", {"size_t ", ""}, .size = 8, .alignment = 8};

static Arena *arena_of(const Node *node)
{
    return piece_of(node)->member->draft->arena;
}

static void expand_obstacle(Member *member, const Invocation *obstacle)
{
    if (obstacle)
        member_expand(member, obstacle->span);
}

static void require_exact(const Node *node)
{
    const Piece *piece = piece_of(node);
    Member *member = piece->member;
    if (piece->is_made || !piece->origin || piece->is_contents)
        return;
    expand_obstacle(member, exact_begin_obstacle(member->source, member->tokens, piece->origin));
    if (node->span.end == piece->origin->span.end)
        expand_obstacle(member, exact_end_obstacle(member->source, member->tokens, piece->origin));
}

void piece_require_own_text(const Node *node)
{
    Member *member = piece_of(node)->member;
    if (!piece_of(node)->is_made && node->begins_in_macro)
        expand_obstacle(member, source_invocation_at(member->source, node->span.begin));
}

Node *piece_new(Member *member, NodeKind kind)
{
    Piece *piece = ARENA_NEW(member->draft->arena, Piece, 1);
    piece->node = (Node){.kind = kind, .type = &UNKNOWN_TYPE, .converted = &UNKNOWN_TYPE};
    piece->member = member;
    piece->is_made = true;
    return &piece->node;
}

void piece_insert(Node *list, uint32_t position, Node *statement)
{
    require_exact(statement);
    /* The array doubles whenever the count reaches a power of two. */
    if ((list->count & (list->count - 1)) == 0) {
        Node **children = ARENA_NEW(arena_of(list), Node *, MAX(1, 2 * (size_t)list->count));
        for (uint32_t i = 0; i < list->count; i++)
            children[i] = list->children[i];
        list->children = children;
    }
    for (uint32_t i = list->count++; i > position; i--) {
        list->children[i] = list->children[i - 1];
        list->children[i]->position = i;
    }
    list->children[position] = statement;
    statement->parent = list;
    statement->position = position;
    piece_of(statement)->replaces = false;
    piece_of(list)->holds_call |= piece_of(statement)->holds_call;
}

void piece_append(Node *list, Node *statement)
{
    piece_insert(list, list->count, statement);
}

void piece_append_all(Node *list, const GPtrArray *statements)
{
    FOR_EACH (Node, statement, statements)
        piece_append(list, statement);
}

static Node *make_with(Member *member, NodeKind kind, const char *pattern, va_list children)
{
    Node *node = piece_new(member, kind);
    piece_of(node)->pattern = pattern;
    for (Node *child; (child = va_arg(children, Node *));)
        piece_append(node, child);
    return node;
}

Node *piece_make(Member *member, NodeKind kind, const char *pattern, ...)
{
    va_list children;
    va_start(children, pattern);
    Node *node = make_with(member, kind, pattern, children);
    va_end(children);
    return node;
}

Node *piece_list(Member *member, NodeKind kind, ...)
{
    va_list children;
    va_start(children, kind);
    Node *node = make_with(member, kind, NULL, children);
    va_end(children);
    return node;
}

static G_GNUC_PRINTF(3, 0) Node *formatted(Member *member, NodeKind kind, const char *format,
                                           va_list arguments)
{
    char *text = arena_adopt(member->draft->arena, g_strdup_vprintf(format, arguments), g_free);
    return piece_make(member, kind, text, NULL);
}

Node *piece_text(Member *member, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Node *node = formatted(member, NODE_STRING, format, arguments);
    va_end(arguments);
    return node;
}

Node *piece_line(Member *member, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Node *node = formatted(member, NODE_ASM, format, arguments);
    va_end(arguments);
    return node;
}

Node *piece_absent(Member *member)
{
    return piece_make(member, NODE_EMPTY, "", NULL);
}

Node *piece_name(Local *local)
{
    Node *node = piece_new(local->member, NODE_NAME);
    node->name = local->name;
    node->symbol = (Symbol *)local->symbol;
    node->type = node->converted = local->type;
    piece_of(node)->local = local;
    return node;
}

Node *piece_integer(Member *member, int value)
{
    Node *node = piece_text(member, "%d", value);
    node->kind = NODE_CONSTANT;
    node->has_value = true;
    node->value = value;
    node->type = node->converted = &INT_TYPE;
    return node;
}

static Node *typed(Node *node, Operator op, const Type *type)
{
    node->op = op;
    node->type = node->converted = type;
    return node;
}

Node *piece_operand(Node *expression)
{
    NodeKind kind = expression->kind;
    bool is_tight = kind == NODE_NAME || kind == NODE_CONSTANT || kind == NODE_STRING ||
                    kind == NODE_PARENTHESES || kind == NODE_CALL || kind == NODE_SUBSCRIPT ||
                    kind == NODE_MEMBER;
    if (is_tight)
        return expression;
    return typed(
        piece_make(piece_of(expression)->member, NODE_PARENTHESES, "(@)", expression, NULL),
        OP_NONE, expression->type);
}

static bool is_plain(const Node *node)
{
    return !node->begins_in_macro && !node->ends_in_macro;
}

static Node *logical_not(Node *operand)
{
    return typed(piece_make(piece_of(operand)->member, NODE_UNARY, "!@", operand, NULL), OP_NOT,
                 &INT_TYPE);
}

Node *piece_negation(Node *condition)
{
    Member *member = piece_of(condition)->member;
    if (is_plain(condition) && condition->kind == NODE_UNARY && condition->op == OP_NOT)
        return piece_take(condition->children[0]);
    bool compares = condition->kind == NODE_BINARY &&
                    (condition->op == OP_EQUAL || condition->op == OP_NOT_EQUAL);
    int sign = compares && !piece_of(condition)->is_made
                   ? tokens_find(member->tokens, condition->span.begin)
                   : member->tokens.count;
    if (compares && sign < member->tokens.count) {
        const Node *left = condition->children[0];
        sign = tokens_find(member->tokens,
                           piece_of(left)->replaces ? piece_of(left)->slot.end : left->span.end);
    }
    if (compares && tokens_is(member->tokens, sign, operator_text(condition->op)) &&
        span_holds(condition->span, member->tokens.items[sign].span.begin)) {
        Operator op = condition->op == OP_EQUAL ? OP_NOT_EQUAL : OP_EQUAL;
        return typed(piece_make(member, NODE_BINARY, op == OP_EQUAL ? "@ == @" : "@ != @",
                                condition->children[0], condition->children[1], NULL),
                     op, &INT_TYPE);
    }
    return logical_not(piece_operand(condition));
}

bool piece_is_truth(const Node *expression)
{
    const Node *node = node_unwrap(expression);
    if (node->kind == NODE_CONSTANT && node->has_value)
        return node->value == 0 || node->value == 1;
    return node->type->kind == TYPE_BOOL || (node->kind == NODE_UNARY && node->op == OP_NOT) ||
           (node->kind == NODE_BINARY && ((node->op >= OP_LESS && node->op <= OP_NOT_EQUAL) ||
                                          node->op == OP_AND || node->op == OP_OR));
}

Node *piece_truth(Node *condition)
{
    if (piece_is_truth(condition))
        return condition;
    Member *member = piece_of(condition)->member;
    /* Comparing a floating value with 0 would draw -Wfloat-equal. */
    if (condition->type->kind != TYPE_INTEGER)
        return logical_not(logical_not(piece_operand(condition)));
    return typed(piece_make(member, NODE_BINARY, "@ != @", piece_operand(condition),
                            piece_integer(member, 0), NULL),
                 OP_NOT_EQUAL, &INT_TYPE);
}

Node *piece_statement(Node *expression)
{
    return piece_make(piece_of(expression)->member, NODE_EXPRESSION_STATEMENT, "@;", expression,
                      NULL);
}

static bool is_assignable(const Type *type)
{
    return type->kind != TYPE_ARRAY && !type->has_const_member;
}

Node *piece_assign(Node *target, Node *value, const Type *type)
{
    Member *member = piece_of(target)->member;
    if (value->kind == NODE_BINARY && value->op == OP_COMMA)
        value = piece_operand(value);
    const char *pattern = "@ = @";
    if (!is_assignable(type)) {
        const char *copy = draft_local_name(member->draft, "value");
        pattern = arena_format(member->draft->arena,
                               "{\n\tvoid *%s_target = &@;\n\t%s%s%s = @;\n\t"
                               "`copy(%s_target, &%s, sizeof %s);\n}",
                               copy, type->declarator.before, copy, type->declarator.after, copy,
                               copy, copy);
    }
    Node *store =
        typed(piece_make(member, NODE_ASSIGNMENT, pattern, target, value, NULL), OP_NONE, type);
    return piece_make(member, NODE_EXPRESSION_STATEMENT, is_assignable(type) ? "@;" : "@", store,
                      NULL);
}

Node *piece_copy(Member *member, const char *target, const char *source, const Type *type)
{
    if (is_assignable(type) || type->is_va_list)
        return piece_line(member, "%s = %s;", target, source);
    return piece_line(member, "`copy(&%s, &%s, sizeof %s);", target, source, target);
}

Node *piece_if(Node *condition, Node *then, Node *otherwise)
{
    Member *member = piece_of(condition)->member;
    /* The statement has parentheses of its own; an assignment keeps both pairs, for -Wall. */
    while (condition->kind == NODE_PARENTHESES && is_plain(condition) &&
           !piece_of(condition)->is_made && !node_is_store(node_unwrap(condition)))
        condition = piece_take(condition->children[0]);
    return piece_list(member, NODE_IF, condition, then,
                      otherwise ? otherwise : piece_absent(member), NULL);
}

Node *piece_return(Member *member, Node *value)
{
    return piece_make(member, NODE_RETURN, value ? "return @;" : "return@;",
                      value ? value : piece_absent(member), NULL);
}

Node *piece_forever(Node *body)
{
    Member *member = piece_of(body)->member;
    return piece_make(member, NODE_FOR, "for (@;@;@) @", piece_absent(member), piece_absent(member),
                      piece_absent(member), body, NULL);
}

Node *piece_switch(Node *value, Node *body)
{
    return piece_make(piece_of(body)->member, NODE_SWITCH, "switch (@) @", value, body, NULL);
}

Node *piece_case(Member *member, const char *value)
{
    const char *pattern =
        value ? arena_format(member->draft->arena, "case %s:@", value) : "default:@";
    return piece_make(member, NODE_DEFAULT, pattern, piece_absent(member), NULL);
}

Node *piece_goto(Member *member, const char *label)
{
    Node *node = piece_line(member, "goto %s;", label);
    node->kind = NODE_GOTO;
    node->name = label;
    return node;
}

Node *piece_label(Member *member, const char *label)
{
    Node *node = piece_make(member, NODE_LABEL, arena_format(member->draft->arena, "%s:@", label),
                            piece_absent(member), NULL);
    node->name = label;
    return node;
}

Node *piece_jump(Member *member, NodeKind kind)
{
    return piece_make(member, kind, kind == NODE_BREAK ? "break;" : "continue;", NULL);
}

/* A condition is repeated elsewhere in the function, where it must mean the same. */
static void require_stable(Member *member, const char *condition)
{
    Arena *arena = member->draft->arena;
    const Directives *directives = member->directives;
    guint end = directives_find(directives, member->function->span.end);
    for (guint i = directives_find(directives, member->function->span.begin); i < end; i++) {
        const Directive *directive = directives->all->pdata[i];
        if (!word_is_any(directive->name, "define undef"))
            continue;
        Lexer lexer = lexer_over(member->source->text, directive->operands);
        const char *name = token_text(lexer_next_code(&lexer), arena);
        Tokens words = tokens_of(arena, condition);
        for (int j = 0; j < words.count; j++)
            if (token_is(words.items[j], name))
                member_refuse(member, directive->span.begin,
                              "'%s' changes inside the function, and an #if that must be repeated "
                              "tests it; move this line out of the function",
                              name);
    }
}

Node *piece_within(Node *statement, const Branch *branch, const Branch *known)
{
    Member *member = piece_of(statement)->member;
    const char *condition = branch_condition(branch, known, member->draft->arena);
    if (!condition)
        return statement;
    require_stable(member, condition);
    Node *node =
        piece_list(member, NODE_ALTERNATIVES, piece_list(member, NODE_SEQUENCE, statement, NULL),
                   piece_list(member, NODE_SEQUENCE, NULL), NULL);
    node->name = condition;
    return node;
}

Node *piece_replace(Node *old, Node *replacement)
{
    require_exact(old);
    require_exact(replacement);
    Piece *was = piece_of(old), *now = piece_of(replacement);
    now->replaces = true;
    now->slot = was->replaces ? was->slot : old->span;
    replacement->parent = old->parent;
    replacement->position = old->position;
    old->parent->children[old->position] = replacement;
    was->replaces = false;
    old->parent = NULL;
    return replacement;
}

Node *piece_vacate(Node *node)
{
    return piece_replace(node, piece_list(piece_of(node)->member, NODE_SEQUENCE, NULL));
}

Node *piece_take(Node *node)
{
    piece_vacate(node);
    return node;
}

/* From the first token or comment in `span` to the last. */
static Span trimmed(const Source *source, Span span)
{
    while (span.begin < span.end && g_ascii_isspace(source->text[span.begin]))
        span.begin++;
    while (span.begin < span.end && g_ascii_isspace(source->text[span.end - 1]))
        span.end--;
    return span;
}

Node *piece_contents(Node *block)
{
    Piece *piece = piece_of(block);
    Member *member = piece->member;
    if (!piece->is_made) {
        piece_require_own_text(block);
        if (block->ends_in_macro)
            expand_obstacle(member, source_invocation_at(member->source, block->span.end - 1));
        if (block->parent && !piece->replaces) {
            piece->replaces = true;
            piece->slot = block->span;
        }
        piece->is_contents = true;
        piece->braces = block->span;
        block->span = trimmed(member->source, (Span){block->span.begin + 1, block->span.end - 1});
    }
    block->kind = NODE_SEQUENCE;
    return block;
}

Node *piece_unbraced(Node *statement)
{
    if (statement->kind != NODE_BLOCK || !is_plain(statement))
        return statement;
    for (Node *node = statement; node;) {
        if (node->kind == NODE_DECLARATION)
            return statement;
        bool is_same_scope =
            node == statement || node->kind == NODE_SEQUENCE || node->kind == NODE_ALTERNATIVES;
        node = is_same_scope ? node_next(node, statement) : node_after(node, statement);
    }
    return piece_contents(statement);
}

void piece_open(Node *block)
{
    Piece *piece = piece_of(block);
    if (piece->is_made)
        return;
    Piece *contents = ARENA_NEW(arena_of(block), Piece, 1);
    *contents = *piece;
    contents->node.parent = NULL;
    FOR_EACH_CHILD (child, &contents->node)
        child->parent = &contents->node;
    if (!piece->replaces)
        piece->slot = block->span;
    piece->is_made = piece->replaces = true;
    block->count = 0;
    piece_append(block, piece_contents(&contents->node));
}

Node *piece_split_after(Node *statement)
{
    Member *member = piece_of(statement)->member;
    Node *rest = piece_list(member, NODE_SEQUENCE, NULL);
    for (Node *kept = statement; kept->kind != NODE_BLOCK; kept = kept->parent) {
        Node *list = kept->parent;
        uint32_t first = kept->position + 1;
        if (piece_of(list)->is_made) {
            for (uint32_t i = first; i < list->count; i++)
                piece_append(rest, list->children[i]);
        } else {
            uint32_t cut = piece_of(kept)->replaces ? piece_of(kept)->slot.end : kept->span.end;
            Lexer lexer = lexer_over(member->source->text, (Span){cut, list->span.end});
            Token next = lexer_next(&lexer);
            if (next.kind == TOKEN_COMMENT &&
                !text_starts_line(member->source->text, next.span.begin))
                cut = next.span.end;
            Piece *tail = ARENA_NEW(member->draft->arena, Piece, 1);
            *tail = *piece_of(list);
            tail->node.span = trimmed(member->source, (Span){cut, list->span.end});
            node_set_children(&tail->node, member->draft->arena, list->children + first,
                              list->count - first);
            piece_append(rest, &tail->node);
            list->span.end = cut;
        }
        list->count = first;
    }
    return rest;
}

/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
Node *piece_clone(const Node *node)
{
    Piece *copy = ARENA_NEW(arena_of(node), Piece, 1);
    *copy = *piece_of(node);
    copy->node.parent = NULL;
    copy->node.children = ARENA_NEW(arena_of(node), Node *, 2 * (size_t)node->count);
    FOR_EACH_CHILD (child, node) {
        Node *twin = copy->node.children[child->position] = piece_clone(child);
        twin->parent = &copy->node;
    }
    return &copy->node;
}
