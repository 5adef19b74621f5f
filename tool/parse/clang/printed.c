/* Facts that libclang's cursors leave out and macros hide from the text: which parts a `for` has,
 * and the types in a _Generic. The compiler prints the definition with every macro expanded, and
 * the nth keyword there is the nth such node of the tree. */
#include "tool/parse/clang/reader.h"

#include <string.h>

typedef struct Printed {
    const char *text;
    uint32_t length;
    GArray *fors, *selections; /* uint32_t: the offset after each keyword */
} Printed;

static const Printed *printed_definition(Reader *self)
{
    if (self->printed)
        return self->printed;
    Printed *printed = self->printed = ARENA_NEW(self->scratch, Printed, 1);
    printed->text = reader_print(self, self->definition, true);
    printed->length = (uint32_t)strlen(printed->text);
    printed->fors = arena_array(self->scratch, sizeof(uint32_t));
    printed->selections = arena_array(self->scratch, sizeof(uint32_t));
    Lexer lexer = lexer_over(printed->text, (Span){0, printed->length});
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        if (token_is_any(token, "for _Generic"))
            g_array_append_val(token_is(token, "for") ? printed->fors : printed->selections,
                               token.span.end);
    return printed;
}

/* A lexer just inside the parentheses after the `number`th of `keywords`. */
static Lexer open_list(const Printed *self, const GArray *keywords, unsigned number)
{
    uint32_t at = number < keywords->len ? g_array_index(keywords, uint32_t, number) : self->length;
    Lexer lexer = lexer_over(self->text, (Span){at, self->length});
    lexer_next(&lexer);
    return lexer;
}

/* Reads up to and with the next of `separators` or the list's end, and gives what lay before. */
static Span next_item(Lexer *lexer, const char *separators, bool *is_last)
{
    Span item = {lexer->offset, lexer->offset};
    for (int depth = 0;;) {
        Token token = lexer_next(lexer);
        depth += token_is_any(token, "( [ {") - token_is_any(token, ") ] }");
        *is_last = depth < 0 || token.kind == TOKEN_END;
        if (*is_last || (depth == 0 && token_is_any(token, separators)))
            return item;
        item.end = token.span.end;
    }
}

unsigned reader_for_parts(Reader *self, unsigned number)
{
    const Printed *printed = printed_definition(self);
    Lexer lexer = open_list(printed, printed->fors, number);
    unsigned parts = 0;
    bool is_last = false;
    for (unsigned part = FOR_START; !is_last; part <<= 1) {
        Span item = next_item(&lexer, ";", &is_last);
        parts |= item.end > item.begin ? part : 0;
    }
    return parts;
}

static GString *append_tokens(GString *out, const char *text)
{
    Lexer lexer = lexer_over(text, (Span){0, (uint32_t)strlen(text)});
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        g_string_append_len(g_string_append_c(out, ' '), token.text,
                            token.span.end - token.span.begin);
    return out;
}

/* The tokens of a printed type name's identity; NULL if that takes more than replacing names. */
static const char *identity_of(Reader *self, const char *text, Span name)
{
    GString *identity = arena_string(self->scratch);
    Lexer lexer = lexer_over(text, name);
    bool is_tag = false;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        const char *word = token_is(token, "bool") ? "_Bool" : token_text(token, self->scratch);
        if (token.kind == TOKEN_WORD && !is_tag &&
            !word_is_any(word, "void _Bool char short int long float double signed unsigned const "
                               "volatile restrict struct union _Complex __int128")) {
            const CXCursor *declaration = g_hash_table_lookup(self->declarations, word);
            if (!declaration || declaration->kind != CXCursor_TypedefDecl)
                return NULL;
            const Type *type = reader_type(self, clang_getCursorType(*declaration));
            bool is_alone = identity->len == 0 && token.span.end == name.end;
            if (type->is_const || type->is_volatile || type->is_enum || (type->target && !is_alone))
                return NULL;
            word = type->identity;
        }
        is_tag = token_is_any(token, "struct union");
        append_tokens(identity, word);
    }
    return identity->str;
}

int reader_selected_arm(Reader *self, unsigned number, const Type *type)
{
    const Printed *printed = printed_definition(self);
    Lexer lexer = open_list(printed, printed->selections, number);
    const char *wanted = append_tokens(arena_string(self->scratch), type->identity)->str;
    /* Compatibility is more than identity for enumerations, arrays and functions. */
    bool is_certain = !type->is_enum && !type->is_local && !strpbrk(wanted, "([");
    bool is_last = false;
    int fallback = -1;
    next_item(&lexer, ",", &is_last);
    for (int arm = 0; !is_last; arm++) {
        Span name = next_item(&lexer, ":", &is_last);
        Lexer words = lexer_over(printed->text, name);
        if (token_is(lexer_next(&words), "default")) {
            fallback = arm;
        } else {
            const char *identity = identity_of(self, printed->text, name);
            if (g_strcmp0(identity, wanted) == 0)
                return arm;
            is_certain = is_certain && identity;
        }
        next_item(&lexer, ",", &is_last);
    }
    return is_certain ? fallback : -1;
}
