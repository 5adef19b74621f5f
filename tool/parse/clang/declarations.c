/* Declarations in blocks, and the functions, variables and names at file scope. */
#include "tool/parse/clang/reader.h"

#include <string.h>

static bool is_tag(CXCursor cursor)
{
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl ||
           cursor.kind == CXCursor_EnumDecl;
}

static bool is_based_on_typeof(CXType type)
{
    for (;;) {
        CXType inner = type.kind == CXType_Pointer ? clang_getPointeeType(type)
                                                   : clang_getArrayElementType(type);
        if (inner.kind == CXType_Invalid)
            return type.kind == CXType_Unexposed;
        type = inner;
    }
}

static void keep_type_operand(Reader *self, Node *owner, Node *operand)
{
    Node *wrapper = reader_unevaluated(self, operand);
    wrapper->parent = owner;
    if (self->function)
        g_ptr_array_add(self->function->type_operands, wrapper);
}

/* unrecurse: allow: reader_descend stops at NODE_MAX_DEPTH */
void reader_push_bounds(Reader *self, Node *owner, CXType type, Children expressions)
{
    guint mark = self->nodes->len;
    bool has_bounds = expressions.count && reader_type(self, type)->is_variably_modified;
    for (guint i = 0; i < expressions.count; i++) {
        CXCursor cursor = reader_child(self, expressions, i);
        Node *operand = reader_expression(self, cursor);
        bool is_typeof = i == 0 && cursor.kind == CXCursor_ParenExpr && is_based_on_typeof(type);
        bool is_constant = operand->kind == NODE_CONSTANT || operand->has_value;
        /* C23 6.7.3.6p4. Bounds come innermost first, the reverse of the text. */
        if (has_bounds && (is_typeof ? operand->type->is_variably_modified : !is_constant))
            g_ptr_array_insert(self->nodes, (gint)mark, operand);
        else if (operand->kind != NODE_CONSTANT)
            keep_type_operand(self, owner, operand);
    }
}

static Node *new_declared(Reader *self, NodeKind kind, CXCursor cursor)
{
    Node *node = reader_node(self, kind);
    Symbol *symbol = node->symbol = reader_symbol(self, cursor);
    CXSourceLocation location = clang_getCursorLocation(cursor);
    node->type = node->converted = symbol->type;
    reader_set_begin(self, node, location);
    reader_set_name(self, node, symbol->name, location);
    if (is_tag(cursor)) {
        const Invocation *invocation = source_invocation_at(self->source, node->span.begin);
        Lexer lexer =
            lexer_over(self->source->text, (Span){node->span.begin, self->source->length});
        node->span.end = invocation ? invocation->span.end : lexer_next(&lexer).span.end;
        node->ends_in_macro = invocation != NULL;
    } else {
        reader_set_end(self, node, clang_getRangeEnd(clang_getCursorExtent(cursor)));
    }
    if (!symbol->declaration && clang_equalCursors(clang_getCanonicalCursor(cursor), cursor))
        symbol->declaration = node;
    return node;
}

/* A variable, or a typedef, whose bounds run as well (C11 6.7.8p3). */
static Node *read_declarator(Reader *self, CXCursor cursor)
{
    bool is_variable = cursor.kind == CXCursor_VarDecl;
    Node *node = new_declared(self, is_variable ? NODE_VARIABLE : NODE_LOCAL_NAME, cursor);
    if (node->symbol->kind == SYMBOL_AUTOMATIC && self->function) {
        node->symbol->index = self->function->variables->len;
        g_ptr_array_add(self->function->variables, node->symbol);
    }
    guint mark = self->nodes->len;
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(cursor);
    bool has_initializer = is_variable && !clang_Cursor_isNull(initializer);
    Children operands = reader_operands(self, cursor);
    operands.count -= has_initializer && operands.count;
    reader_push_bounds(self, node, clang_getCursorType(cursor), operands);
    reader_release(self, operands);
    if (is_variable)
        g_ptr_array_insert(self->nodes, (gint)mark,
                           has_initializer ? reader_expression(self, initializer)
                                           : reader_absent(self, node->span.end));
    reader_adopt(self, node, mark);
    return node;
}

/* unrecurse: allow: as deep as records nest, which the compiler limits */
static void push_declared(Reader *self, Node *statement, CXCursor cursor, GHashTable *seen)
{
    if (cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_TypedefDecl) {
        g_ptr_array_add(self->nodes, read_declarator(self, cursor));
        return;
    }
    if (!clang_isDeclaration(cursor.kind) || !g_hash_table_add(seen, (void *)cursor.data[0]))
        return;
    if (is_tag(cursor) || cursor.kind == CXCursor_EnumConstantDecl ||
        cursor.kind == CXCursor_FunctionDecl)
        g_ptr_array_add(self->nodes, new_declared(self, NODE_LOCAL_NAME, cursor));
    if (cursor.kind == CXCursor_FunctionDecl)
        return;
    Children children = reader_children(self, cursor);
    for (guint i = 0; i < children.count; i++) {
        CXCursor child = reader_child(self, children, i);
        if (!clang_isExpression(child.kind))
            push_declared(self, statement, child, seen);
        else
            keep_type_operand(self, statement, reader_expression(self, child));
    }
    reader_release(self, children);
}

Node *reader_declaration(Reader *self, CXCursor statement)
{
    Node *node = reader_node(self, NODE_DECLARATION);
    CXSourceRange extent = clang_getCursorExtent(statement);
    reader_set_begin(self, node, clang_getRangeStart(extent));
    reader_set_end(self, node, clang_getRangeEnd(extent));
    guint mark = self->nodes->len;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Children children = reader_children(self, statement);
    self->depth++;
    for (guint i = 0; i < children.count; i++)
        push_declared(self, node, reader_child(self, children, i), seen);
    self->depth--;
    reader_release(self, children);
    reader_adopt(self, node, mark);
    return node;
}

static void begin_definition(Reader *self, CXCursor cursor, const Source *source,
                             Function *function)
{
    self->definition = cursor;
    self->source = source;
    self->function = function;
    self->printed = NULL;
    self->for_count = self->selection_count = 0;
}

/* The compiler prints an old-style definition with bare names, or none, for its parameters. */
static bool is_old_style(Reader *self, CXCursor cursor, const Function *function)
{
    if (function->parameter_count == 0)
        return false;
    const char *text = reader_print(self, cursor, false);
    const Symbol *first = function->variables->pdata[0];
    Lexer lexer = lexer_over(text, (Span){0, (uint32_t)strlen(text)});
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        Lexer rest = lexer;
        if (!token_is(token, function->name) || !token_is(lexer_next(&rest), "("))
            continue;
        token = lexer_next(&rest);
        return token_is(token, ")") ||
               (token_is(token, first->name) && token_is_any(lexer_next(&rest), ", )"));
    }
    return false;
}

/* libclang begins a definition after its [[attributes]], and after macros that expand to nothing.
 * They are the tokens since the last declaration, directive or blank line. */
static uint32_t first_specifier(const Source *source, uint32_t previous_end, uint32_t begin)
{
    Lexer lexer = lexer_over(source->text, (Span){previous_end, begin});
    uint32_t first = begin, last_end = previous_end;
    for (;;) {
        Token token = lexer_next_code(&lexer);
        const char *gap = source->text + last_end;
        const char *line_end = memchr(gap, '\n', token.span.begin - last_end);
        if (line_end && line_end[1 + strspn(line_end + 1, " \t\r")] == '\n')
            first = begin;
        if (token.kind == TOKEN_END)
            return first;
        const Invocation *invocation = source_invocation_at(source, token.span.begin);
        if (token.kind == TOKEN_DIRECTIVE || token_is_any(token, "; }"))
            first = begin;
        else if (invocation || token_is_any(token, "[ __extension__ __attribute__"))
            first = MIN(first, token.span.begin);
        if (invocation)
            lexer.offset = MIN(invocation->span.end, begin);
        last_end = lexer.offset;
    }
}

static void read_function(Reader *self, CXCursor cursor, const Node *extent, uint32_t previous_end)
{
    Children children = reader_children(self, cursor);
    CXCursor body = children.count ? reader_child(self, children, children.count - 1) : cursor;
    reader_release(self, children);
    if (body.kind != CXCursor_CompoundStmt) /* an alias is a definition too */
        return;
    Function *function = ARENA_NEW(self->arena, Function, 1);
    const Source *source = self->source;
    begin_definition(self, cursor, source, function);
    function->symbol = reader_symbol(self, cursor);
    function->symbol->definition = function;
    reader_read_attributes(self, function->symbol, cursor);
    function->name = function->symbol->name;
    function->unit = self->unit;
    function->source = source;
    function->span =
        (Span){first_specifier(source, previous_end, extent->span.begin), extent->span.end};
    function->name_offset =
        reader_name_place(self, clang_getCursorLocation(cursor), &function->name_spelling).offset;
    function->result = reader_type(self, clang_getCursorResultType(cursor));
    function->is_inline = clang_Cursor_isFunctionInlined(cursor);
    function->is_variadic = clang_Cursor_isVariadic(cursor);
    function->variables = arena_list(self->arena);
    function->type_operands = arena_list(self->arena);
    function->parameter_count = (uint32_t)clang_Cursor_getNumArguments(cursor);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        Symbol *parameter = reader_symbol(self, clang_Cursor_getArgument(cursor, i));
        parameter->index = i;
        g_ptr_array_add(function->variables, parameter);
    }
    function->is_old_style = is_old_style(self, cursor, function);
    function->body = reader_body(self, body);
    g_ptr_array_add(self->unit->functions, function);
}

static void read_global(Reader *self, CXCursor cursor, GHashTable *defined)
{
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(cursor);
    if (clang_Cursor_isNull(initializer) && clang_Cursor_hasVarDeclExternalStorage(cursor))
        return;
    Symbol *symbol = reader_symbol(self, cursor);
    if (g_hash_table_add(defined, symbol))
        g_ptr_array_add(self->unit->globals, symbol);
    if (clang_Cursor_isNull(initializer))
        return;
    symbol->type = reader_type(self, clang_getCursorType(cursor));
    symbol->initializer = reader_expression(self, initializer);
}

/* unrecurse: allow: as deep as records nest, which the compiler limits */
static void add_names(Reader *self, const CXCursor *cursor, Place place)
{
    const char *name = reader_string(self->arena, clang_getCursorSpelling(*cursor));
    if (!self->for_analysis && *name && !strchr(name, '(') &&
        !g_hash_table_contains(self->unit->names, name)) {
        Place *first = ARENA_NEW(self->arena, Place, 1);
        *first = place;
        g_hash_table_insert(self->unit->names, (char *)name, first);
    }
    if (cursor->kind == CXCursor_FunctionDecl || cursor->kind == CXCursor_TypedefDecl)
        g_hash_table_insert(self->declarations, (char *)name, (void *)cursor);
    if (!is_tag(*cursor) || self->for_analysis)
        return;
    Children children = reader_children(self, *cursor);
    for (guint i = 0; i < children.count; i++) {
        CXCursor child = reader_child(self, children, i);
        Spelling spelling;
        if (is_tag(child) || child.kind == CXCursor_EnumConstantDecl)
            add_names(self, &child,
                      reader_name_place(self, clang_getCursorLocation(child), &spelling));
    }
    reader_release(self, children);
}

void reader_read_declarations(Reader *self, const GArray *top_level)
{
    GHashTable *defined = arena_map_by_address(self->scratch);
    GHashTable *last_ends = arena_map_by_address(self->scratch); /* by Source */
    for (guint i = 0; i < top_level->len; i++) {
        const CXCursor *cursor = &g_array_index(top_level, CXCursor, i);
        if (!clang_isDeclaration(cursor->kind))
            continue;
        Spelling spelling;
        Place place = reader_name_place(self, clang_getCursorLocation(*cursor), &spelling);
        /* Analysis looks up a library function only as a cleanup, which has one parameter. */
        if (!self->for_analysis || cursor->kind != CXCursor_FunctionDecl || !place.source ||
            !place.source->is_system || clang_Cursor_getNumArguments(*cursor) == 1)
            add_names(self, cursor, place);
        if (!place.source || place.source->is_system)
            continue;

        begin_definition(self, *cursor, place.source, NULL);
        Node extent = {0};
        CXSourceRange range = clang_getCursorExtent(*cursor);
        reader_set_begin(self, &extent, clang_getRangeStart(range));
        reader_set_end(self, &extent, clang_getRangeEnd(range));
        uint32_t *last_end = g_hash_table_lookup(last_ends, place.source);
        if (!last_end) {
            last_end = ARENA_NEW(self->scratch, uint32_t, 1);
            g_hash_table_insert(last_ends, (void *)place.source, last_end);
        }
        if (cursor->kind == CXCursor_VarDecl)
            read_global(self, *cursor, defined);
        else if (cursor->kind == CXCursor_FunctionDecl && clang_isCursorDefinition(*cursor))
            read_function(self, *cursor, &extent, MIN(*last_end, extent.span.begin));
        *last_end = extent.span.end;
    }
}
