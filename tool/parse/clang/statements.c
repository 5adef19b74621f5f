/* Statements. libclang ends most of them before their ';', and after a macro only the whole body
 * tells whose ';' follows, so ends are settled in a second pass, from the last statement back. */
#include "tool/parse/clang/reader.h"
#include "tool/parse/errors.h"

Node *reader_node(Reader *self, NodeKind kind)
{
    static const Type unknown = {.identity = "", .declarator = {NULL, ""}};
    Node *node = ARENA_NEW(self->arena, Node, 1);
    node->kind = kind;
    node->type = node->converted = &unknown;
    return node;
}

void reader_adopt(Reader *self, Node *node, guint mark)
{
    node_take_children(node, self->arena, self->nodes, mark);
}

Node *reader_absent(Reader *self, uint32_t offset)
{
    Node *node = reader_node(self, NODE_EMPTY);
    node->span = (Span){offset, offset};
    return node;
}

void reader_set_name(Reader *self, Node *node, const char *name, CXSourceLocation location)
{
    Place place = reader_name_place(self, location, &node->spelling);
    node->name = name;
    node->name_offset = place.source == self->source ? place.offset : node->span.begin;
}

bool reader_descend(Reader *self, CXCursor cursor)
{
    if (self->depth + 1 < NODE_MAX_DEPTH && self->parsed.errors->len == 0) {
        self->depth++;
        return true;
    }
    if (self->parsed.errors->len == 0)
        parsed_add_too_deep(&self->parsed, reader_expansion(self, clang_getCursorLocation(cursor)));
    return false;
}

/* unrecurse: allow: reader_descend stops at NODE_MAX_DEPTH */
static Node *push_statement(Reader *self, CXCursor cursor)
{
    Node *node = reader_statement(self, cursor);
    g_ptr_array_add(self->nodes, node);
    return node;
}

static Node *push_expression(Reader *self, CXCursor cursor)
{
    Node *node = reader_expression(self, cursor);
    g_ptr_array_add(self->nodes, node);
    return node;
}

static void push_absent(Reader *self, uint32_t offset, bool is_in_macro)
{
    Node *node = reader_absent(self, offset);
    node->begins_in_macro = node->ends_in_macro = is_in_macro;
    g_ptr_array_add(self->nodes, node);
}

/* Finds the two ';' and the ')' of a `for` whose head is plain text. */
static bool find_for_separators(const Reader *self, const Node *loop, uint32_t separators[3])
{
    const Source *source = self->source;
    Lexer lexer = lexer_over(source->text, (Span){loop->span.begin, source->length});
    if (loop->begins_in_macro || !token_is(reader_next_token(source, &lexer), "for") ||
        !token_is(reader_next_token(source, &lexer), "("))
        return false;
    for (int depth = 0, found = 0;;) {
        Token token = reader_next_token(source, &lexer);
        if (token.kind == TOKEN_END)
            return false;
        if (token.kind != TOKEN_PUNCTUATOR)
            continue;
        depth += token_is_any(token, "( {") - token_is_any(token, ") }");
        if (depth < 0) {
            separators[2] = token.span.begin;
            return found == 2;
        }
        if (depth == 0 && found < 2 && token_is(token, ";"))
            separators[found++] = token.span.begin;
    }
}

static void push_for_parts(Reader *self, const Node *loop, Children children)
{
    unsigned number = self->for_count++, parts = 0;
    uint32_t separators[3];
    bool is_plain = find_for_separators(self, loop, separators);
    if (children.count == 4) {
        parts = FOR_START | FOR_CONDITION | FOR_STEP;
    } else if (is_plain) {
        for (guint i = 0; i + 1 < children.count; i++) {
            CXSourceLocation location = clang_getCursorLocation(reader_child(self, children, i));
            uint32_t at = reader_expansion(self, location).offset;
            parts |= at < separators[0] ? FOR_START : at < separators[1] ? FOR_CONDITION : FOR_STEP;
        }
    } else if (children.count > 1) {
        parts = reader_for_parts(self, number);
    }
    guint next = 0;
    uint32_t last_begin = loop->span.begin;
    for (unsigned i = 0; i < 3; i++) {
        if (!(parts & 1U << i) || next + 1 == children.count) {
            push_absent(self, is_plain ? separators[i] : last_begin, !is_plain);
            continue;
        }
        CXCursor part = reader_child(self, children, next++);
        last_begin =
            (i == 0 ? push_statement(self, part) : push_expression(self, part))->span.begin;
    }
    push_statement(self, reader_child(self, children, children.count - 1));
}

static NodeKind kind_of(CXCursor cursor)
{
    switch (cursor.kind) {
    case CXCursor_NullStmt:
        return NODE_EMPTY;
    case CXCursor_CompoundStmt:
        return NODE_BLOCK;
    case CXCursor_IfStmt:
        return NODE_IF;
    case CXCursor_WhileStmt:
        return NODE_WHILE;
    case CXCursor_DoStmt:
        return NODE_DO;
    case CXCursor_ForStmt:
        return NODE_FOR;
    case CXCursor_SwitchStmt:
        return NODE_SWITCH;
    case CXCursor_CaseStmt:
        return NODE_CASE;
    case CXCursor_DefaultStmt:
        return NODE_DEFAULT;
    case CXCursor_LabelStmt:
        return NODE_LABEL;
    case CXCursor_GotoStmt:
        return NODE_GOTO;
    case CXCursor_IndirectGotoStmt:
        return NODE_COMPUTED_GOTO;
    case CXCursor_BreakStmt:
        return NODE_BREAK;
    case CXCursor_ContinueStmt:
        return NODE_CONTINUE;
    case CXCursor_ReturnStmt:
        return NODE_RETURN;
    case CXCursor_GCCAsmStmt:
    case CXCursor_MSAsmStmt:
        return NODE_ASM;
    default:
        return NODE_SEQUENCE;
    }
}

static bool ends_with_its_last_statement(const Node *node)
{
    return node->kind == NODE_IF || node->kind == NODE_WHILE ||
           (node->kind >= NODE_FOR && node->kind <= NODE_LABEL) ||
           (node->kind == NODE_SEQUENCE && node->count);
}

static bool is_statement_position(NodeKind parent, guint position, guint count)
{
    switch (parent) {
    case NODE_IF:
    case NODE_WHILE:
    case NODE_SWITCH:
        return position > 0;
    case NODE_DO:
        return position == 0;
    case NODE_CASE:
        return position + 1 == count;
    case NODE_RETURN:
    case NODE_COMPUTED_GOTO:
    case NODE_ASM:
        return false;
    default:
        return true;
    }
}

static void push_parts(Reader *self, const Node *node, Children children)
{
    const Node *last = node;
    for (guint i = 0; i < children.count; i++) {
        CXCursor child = reader_child(self, children, i);
        if (node->kind == NODE_CASE && i == 1 && children.count == 2)
            push_absent(self, last->span.end, last->ends_in_macro);
        last = is_statement_position(node->kind, i, children.count) ? push_statement(self, child)
                                                                    : push_expression(self, child);
    }
    if ((node->kind == NODE_IF && children.count == 2) ||
        (node->kind == NODE_RETURN && children.count == 0))
        push_absent(self, last->span.end, last->ends_in_macro);
}

static Node *read_statement(Reader *self, CXCursor cursor)
{
    if (cursor.kind == CXCursor_DeclStmt)
        return reader_declaration(self, cursor);
    guint mark = self->nodes->len;
    if (clang_isExpression(cursor.kind)) {
        Node *node = reader_node(self, NODE_EXPRESSION_STATEMENT);
        const Node *expression = push_expression(self, cursor);
        node_begin_with(node, expression);
        node_end_with(node, expression);
        reader_adopt(self, node, mark);
        return node;
    }

    Children children = reader_operands(self, cursor);
    CXSourceLocation begin = clang_getCursorLocation(cursor);
    if (cursor.kind == CXCursor_UnexposedStmt && children.count == 1) { /* it has attributes */
        Node *node = reader_statement(self, reader_child(self, children, 0));
        reader_set_begin(self, node, begin);
        reader_release(self, children);
        return node;
    }
    Node *node = reader_node(self, kind_of(cursor));
    reader_set_begin(self, node, begin);
    if (!ends_with_its_last_statement(node))
        reader_set_end(self, node, clang_getRangeEnd(clang_getCursorExtent(cursor)));
    if (node->kind == NODE_LABEL || node->kind == NODE_GOTO) {
        CXCursor label = node->kind == NODE_LABEL
                             ? cursor
                             : reader_child(self, reader_children(self, cursor), 0);
        reader_set_name(self, node, reader_string(self->arena, clang_getCursorSpelling(label)),
                        clang_getCursorLocation(label));
    }
    if (node->kind == NODE_FOR)
        push_for_parts(self, node, children);
    else
        push_parts(self, node, children);
    reader_adopt(self, node, mark);
    reader_release(self, children);
    return node;
}

Node *reader_statement(Reader *self, CXCursor cursor)
{
    if (!reader_descend(self, cursor))
        return reader_absent(self, 0);
    Node *node = read_statement(self, cursor);
    self->depth--;
    return node;
}

/* Extends a statement over its ';', which lies before `limit` unless a macro supplies it. */
static void take_semicolon(const Source *source, Node *statement, uint32_t limit)
{
    Lexer lexer = lexer_over(source->text, (Span){statement->span.end, source->length});
    const Invocation *first = NULL;
    for (;;) {
        Token token = reader_next_token(source, &lexer);
        if (token.span.begin < limit && token_is(token, ";")) {
            statement->span.end = token.span.end;
            statement->ends_in_macro = false;
            return;
        }
        const Invocation *invocation = source_invocation_at(source, token.span.begin);
        first = first ? first : invocation;
        if (!invocation || token.span.begin >= limit)
            break;
        lexer.offset = invocation->span.end;
    }
    if (first && !statement->ends_in_macro) {
        statement->span.end = first->span.end;
        statement->ends_in_macro = true;
    }
}

static bool lacks_semicolon(const Node *node)
{
    return node->kind == NODE_EXPRESSION_STATEMENT || node->kind == NODE_DO ||
           (node->kind >= NODE_GOTO && node->kind <= NODE_ASM);
}

/* Nothing at or after `limit` belongs to `node`, except a shared macro invocation. */
/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
static void settle_ends(const Source *source, Node *node, uint32_t limit)
{
    bool is_open = ends_with_its_last_statement(node);
    uint32_t inner_limit = is_open ? limit : MIN(limit, node->span.end);
    if (lacks_semicolon(node))
        take_semicolon(source, node, limit);
    for (uint32_t i = node->count; i-- > 0;) {
        Node *child = node->children[i];
        settle_ends(source, child, inner_limit);
        if (child->span.end > child->span.begin)
            inner_limit = MIN(inner_limit, child->span.begin);
    }
    if (!is_open)
        return;
    Node *last = node->children[node->count - 1];
    if (node->kind == NODE_IF && last->kind == NODE_EMPTY && last->span.begin == last->span.end) {
        node_end_with(last, node->children[1]);
        last->span.begin = last->span.end;
        last->begins_in_macro = last->ends_in_macro;
    }
    node_end_with(node, last);
}

Node *reader_body(Reader *self, CXCursor block)
{
    Node *body = reader_statement(self, block);
    settle_ends(self->source, body, body->span.end);
    return body;
}
