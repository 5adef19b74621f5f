/* Small questions put to libclang's cursors. */
#include "tool/parse/clang/reader.h"

#include <string.h>

const char *reader_string(Arena *arena, CXString string)
{
    const char *text = clang_getCString(string);
    text = text ? arena_text(arena, text, strlen(text)) : "";
    clang_disposeString(string);
    return text;
}

static enum CXChildVisitResult append_child(CXCursor child, CXCursor parent, CXClientData cursors)
{
    (void)parent;
    g_array_append_val(cursors, child);
    return CXChildVisit_Continue;
}

Children reader_children(Reader *self, CXCursor parent)
{
    guint first = self->cursors->len;
    clang_visitChildren(parent, append_child, self->cursors);
    return (Children){first, self->cursors->len - first};
}

Children reader_operands(Reader *self, CXCursor parent)
{
    if (parent.kind == CXCursor_DeclRefExpr || parent.kind == CXCursor_IntegerLiteral)
        return (Children){self->cursors->len, 0};
    /* libclang visits the operand of `a ?: b` and the bounds in a sizeof more than once. */
    bool may_repeat = parent.kind == CXCursor_UnexposedExpr || parent.kind == CXCursor_UnaryExpr;
    Children all = reader_children(self, parent), kept = {all.first, 0};
    for (guint i = 0; i < all.count; i++) {
        CXCursor child = reader_child(self, all, i);
        bool is_kept = clang_isExpression(child.kind) || clang_isStatement(child.kind);
        for (guint j = 0; may_repeat && is_kept && j < kept.count; j++)
            is_kept =
                parent.kind == CXCursor_UnaryExpr
                    ? !clang_equalRanges(clang_getCursorExtent(child),
                                         clang_getCursorExtent(reader_child(self, kept, j))) ||
                          !clang_equalLocations(
                              clang_getCursorLocation(child),
                              clang_getCursorLocation(reader_child(self, kept, j)))
                    : child.data[1] != reader_child(self, kept, j).data[1];
        if (is_kept)
            g_array_index(self->cursors, CXCursor, kept.first + kept.count++) = child;
    }
    g_array_set_size(self->cursors, kept.first + kept.count);
    return kept;
}

CXCursor reader_child(const Reader *self, Children children, guint position)
{
    return g_array_index(self->cursors, CXCursor, children.first + position);
}

void reader_release(Reader *self, Children children)
{
    g_array_set_size(self->cursors, children.first);
}

const char *reader_token(Reader *self, CXCursor cursor)
{
    CXSourceLocation location = clang_getCursorLocation(cursor);
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(self->translation, clang_getRange(location, location), &tokens, &count);
    const char *text =
        count ? reader_string(self->scratch, clang_getTokenSpelling(self->translation, tokens[0]))
              : "";
    clang_disposeTokens(self->translation, tokens, count);
    return text;
}

const char *reader_print(Reader *self, CXCursor declaration, bool with_body)
{
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, !with_body);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_SuppressInitializers, !with_body);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_Indentation, 0);
    CXString text = clang_getCursorPrettyPrinted(declaration, policy);
    clang_PrintingPolicy_dispose(policy);
    return reader_string(self->scratch, text);
}

bool reader_evaluate(CXCursor expression, int64_t *value)
{
    CXEvalResult result = clang_Cursor_Evaluate(expression);
    if (!result)
        return false;
    bool is_integer = clang_EvalResult_getKind(result) == CXEval_Int;
    if (is_integer)
        *value = clang_EvalResult_getAsLongLong(result);
    clang_EvalResult_dispose(result);
    return is_integer;
}
