/* Symbols, made when first named and found again by their first declaration. libclang does not
 * expose most attributes, so they are read from the printed declaration. */
#include "tool/parse/clang/reader.h"

#include <string.h>

static SymbolKind kind_of(CXCursor declaration)
{
    switch (declaration.kind) {
    case CXCursor_ParmDecl:
        return SYMBOL_PARAMETER;
    case CXCursor_VarDecl:
        return clang_Cursor_hasVarDeclGlobalStorage(declaration) ? SYMBOL_STATIC : SYMBOL_AUTOMATIC;
    case CXCursor_FunctionDecl:
        return SYMBOL_FUNCTION;
    case CXCursor_FieldDecl:
        return SYMBOL_FIELD;
    case CXCursor_EnumConstantDecl:
        return SYMBOL_ENUMERATOR;
    case CXCursor_TypedefDecl:
        return SYMBOL_TYPEDEF;
    default:
        return SYMBOL_TAG;
    }
}

/* The text between the parentheses that open at `lexer`. */
static const char *argument_text(Reader *self, Lexer lexer)
{
    if (!token_is(lexer_next(&lexer), "("))
        return "";
    uint32_t begin = lexer.offset;
    for (unsigned depth = 1; depth > 0 && lexer.offset < lexer.end;) {
        Token token = lexer_next(&lexer);
        depth += token_is(token, "(") - token_is(token, ")");
    }
    return arena_text(self->scratch, lexer.text + begin, lexer.offset - 1 - begin);
}

/* libclang does not tell a variable's alignment, so it is asked about a file with the specifier
 * alone. That fails if it names the user's types, and too much alignment is then the safe error. */
static size_t alignment_of(Reader *self, const char *argument)
{
    enum { GENEROUS_ALIGNMENT = 128 };
    char *end = NULL;
    int64_t number = g_ascii_strtoll(argument, &end, 0);
    if (end != argument && end[strspn(end, "uUlL")] == '\0')
        return (size_t)number;
    const char *probe = arena_format(
        self->scratch, "#include <stddef.h>\n_Alignas(%s) char a; int b = __alignof__(a);",
        *argument ? argument : "__BIGGEST_ALIGNMENT__");
    return reader_probe(self, probe, &number) ? (size_t)number : GENEROUS_ALIGNMENT;
}

static void read_variable_attributes(Reader *self, Symbol *symbol, CXCursor declaration)
{
    const char *text = reader_print(self, declaration, false);
    Lexer lexer = lexer_over(text, (Span){0, (uint32_t)strlen(text)});
    Token previous = {TOKEN_END, {0, 0}, text};
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END; previous = token) {
        bool is_attribute = token_is_any(previous, "( :");
        if (is_attribute && token_is(token, "cleanup")) {
            const CXCursor *function =
                g_hash_table_lookup(self->declarations, argument_text(self, lexer));
            symbol->cleanup = function ? reader_symbol(self, *function) : symbol->cleanup;
        } else if (token_is_any(token, "_Alignas alignas") ||
                   (is_attribute && token_is(token, "aligned"))) {
            size_t alignment = alignment_of(self, argument_text(self, lexer));
            symbol->alignment = MAX(symbol->alignment, alignment);
        }
    }
}

static bool is_noreturn(Reader *self, CXCursor function)
{
    /* GNU's attribute is part of the type, where it follows the parameters. */
    CXType type = clang_getCanonicalType(clang_getCursorType(function));
    const char *spelling = reader_string(self->scratch, clang_getTypeSpelling(type));
    bool found =
        g_str_has_suffix(spelling, "((noreturn))") &&
        !strstr(reader_string(self->scratch, clang_getTypeSpelling(clang_getResultType(type))),
                "((noreturn))");
    if (found || !clang_Cursor_hasAttrs(function))
        return found;
    Children children = reader_children(self, function);
    for (guint i = 0; i < children.count && !found; i++) {
        CXCursor child = reader_child(self, children, i);
        found = child.kind == CXCursor_UnexposedAttr &&
                word_is_any(reader_token(self, child), "_Noreturn noreturn __noreturn__");
    }
    reader_release(self, children);
    return found;
}

/* unrecurse: allow: a variable names its cleanup function, and that names no symbol */
void reader_read_attributes(Reader *self, Symbol *symbol, CXCursor declaration)
{
    if (symbol->kind == SYMBOL_FUNCTION)
        symbol->is_noreturn = symbol->is_noreturn || is_noreturn(self, declaration);
    else if (symbol->kind <= SYMBOL_STATIC && clang_Cursor_hasAttrs(declaration))
        read_variable_attributes(self, symbol, declaration);
}

static void read_field(Reader *self, Symbol *symbol, CXCursor field)
{
    CXCursor record = clang_getCursorSemanticParent(field);
    symbol->is_bit_field = clang_Cursor_isBitField(field);
    symbol->is_union_member = record.kind == CXCursor_UnionDecl;
    /* The members of an anonymous member belong to the record around it (C11 6.7.2.1p13). */
    while (clang_Cursor_isAnonymousRecordDecl(record)) {
        record = clang_getCursorSemanticParent(record);
        symbol->is_union_member |= record.kind == CXCursor_UnionDecl;
    }
    symbol->record = reader_type(self, clang_getCursorType(record))->identity;
}

Symbol *reader_symbol(Reader *self, CXCursor declaration)
{
    CXCursor first = clang_getCanonicalCursor(declaration);
    Symbol *symbol = g_hash_table_lookup(self->symbols, first.data[0]);
    if (symbol)
        return symbol;
    symbol = ARENA_NEW(self->arena, Symbol, 1);
    g_hash_table_insert(self->symbols, (void *)first.data[0], symbol);

    symbol->kind = kind_of(declaration);
    symbol->name = reader_string(self->arena, clang_getCursorSpelling(declaration));
    CXType type = clang_getCursorType(declaration);
    symbol->type = symbol->kind == SYMBOL_PARAMETER ? reader_adjusted_type(self, type)
                                                    : reader_type(self, type);
    /* libclang lends an unnamed tag its typedef's name, or makes one up. */
    if ((symbol->kind == SYMBOL_TAG &&
         word_is_any(reader_token(self, declaration), "struct union enum")) ||
        strchr(symbol->name, '('))
        symbol->name = "";
    Spelling spelling;
    symbol->place = reader_name_place(self, clang_getCursorLocation(first), &spelling);
    symbol->is_system = !symbol->place.source || symbol->place.source->is_system ||
                        g_str_has_prefix(symbol->name, "__builtin_") ||
                        g_str_has_prefix(symbol->name, "__sync_");
    symbol->is_external = (symbol->kind == SYMBOL_STATIC || symbol->kind == SYMBOL_FUNCTION) &&
                          clang_getCursorLinkage(declaration) == CXLinkage_External;
    if (symbol->kind == SYMBOL_FIELD)
        read_field(self, symbol, declaration);
    reader_read_attributes(self, symbol, declaration);
    return symbol;
}
