/* Names and their scopes (C11 6.2.1). */
#include "tool/parse/treesitter/builder.h"

#include <string.h>

Symbol *builder_new_symbol(Builder *self, SymbolKind kind, const Lexeme *name, const Type *type)
{
    Symbol *symbol = ARENA_NEW(self->arena, Symbol, 1);
    symbol->kind = kind;
    symbol->name = name ? token_text(name->token, self->arena) : "";
    symbol->type = type;
    symbol->place = (Place){self->context.source, name ? name->name_offset : 0};
    return symbol;
}

void builder_enter(Builder *self, GHashTable *table, Symbol *symbol)
{
    Token *key = ARENA_NEW(self->scratch, Token, 1);
    *key = (Token){TOKEN_WORD, {0, (uint32_t)strlen(symbol->name)}, symbol->name};
    g_hash_table_insert(table, key, symbol);
}

static bool says_noreturn(View *view, const Item *item)
{
    Span head = {item->span.begin, item->kind == ITEM_FUNCTION ? item->body : item->span.end};
    g_autoptr(GArray) lexemes = lexemes_expand(view, item->file, head, BRANCHES_FIRST);
    for (guint i = 0; i < lexemes->len; i++) {
        Token token = LEXEME(lexemes, i)->token;
        if (token_length(token) >= strlen("noreturn") && token.text != item->name.text &&
            token_is_any(token,
                         "_Noreturn noreturn __noreturn__ __noreturn NORETURN G_GNUC_NORETURN"))
            return true;
    }
    return false;
}

/* A function's symbol comes from the outlines alone, which saves parsing each prototype. */
static Symbol *declare_function(Builder *self, Token name, const Item *item)
{
    static const Type function = {.kind = TYPE_FUNCTION,
                                  .identity = "",
                                  .declarator = {NULL, ""},
                                  .target = &builder_unknown_type};
    Lexeme lexeme = lexeme_of(name);
    Symbol *symbol = builder_new_symbol(self, SYMBOL_FUNCTION, &lexeme, &function);
    symbol->place =
        (Place){item ? builder_source(self, item->file) : NULL, item ? item->name.span.begin : 0};
    symbol->is_external = true;
    symbol->is_system = !item && g_str_has_prefix(symbol->name, "__builtin_");
    symbol->is_noreturn =
        (!item || item->kind != ITEM_FUNCTION) &&
        word_is_any(symbol->name, "exit _exit _Exit quick_exit abort longjmp _longjmp siglongjmp "
                                  "pthread_exit thrd_exit err errx __builtin_trap "
                                  "__builtin_unreachable");
    for (guint i = 0; item && i < self->view->files->len; i++) {
        const Seen *seen = self->view->files->pdata[i];
        for (const Entry *entry = g_hash_table_lookup(seen->file->names, &name); entry;
             entry = entry->next) {
            if (entry->item->kind != ITEM_FUNCTION && entry->item->kind != ITEM_PROTOTYPE)
                continue;
            symbol->is_external &= !entry->item->is_static;
            symbol->is_noreturn = symbol->is_noreturn || says_noreturn(self->view, entry->item);
        }
    }
    builder_enter(self, self->names, symbol);
    return symbol;
}

/* unrecurse: allow: builder_declare_item limits how many items wait for one another */
static Symbol *find_at_file_scope(Builder *self, Token name, bool is_tag)
{
    Symbol *symbol = g_hash_table_lookup(is_tag ? self->tags : self->names, &name);
    const Item *item =
        symbol || is_tag || !self->view ? NULL : view_lookup(self->view, name)->declaration;
    if (!item)
        return symbol;
    if (item->kind != ITEM_DECLARATION && token_length(item->name) == token_length(name) &&
        memcmp(item->name.text, name.text, token_length(name)) == 0)
        return declare_function(self, name, item);
    builder_declare_item(self, item);
    return g_hash_table_lookup(self->names, &name);
}

Symbol *builder_find(Builder *self, Token name, bool is_tag)
{
    const GPtrArray *scope = self->context.scope;
    for (guint i = scope ? scope->len : 0; i-- > 0;) {
        Symbol *symbol = scope->pdata[i];
        if (symbol->name[0] == name.text[0] && (symbol->kind == SYMBOL_TAG) == is_tag &&
            token_is(name, symbol->name))
            return symbol;
    }
    return find_at_file_scope(self, name, is_tag);
}

Symbol *builder_resolve(Builder *self, const Lexeme *name, bool is_called)
{
    Symbol *symbol = builder_find(self, name->token, false);
    bool is_guess = symbol && !symbol->place.source && symbol->kind == SYMBOL_STATIC;
    if (symbol && !(is_guess && is_called))
        return symbol;
    if (is_called)
        return declare_function(self, name->token, NULL);
    symbol = builder_new_symbol(self, SYMBOL_STATIC, name, &builder_unknown_type);
    symbol->place = (Place){0};
    symbol->is_external = true;
    builder_enter(self, self->names, symbol);
    return symbol;
}

Symbol *builder_declare_linked(Builder *self, SymbolKind kind, const Lexeme *name, const Type *type)
{
    GHashTable *table = kind == SYMBOL_TAG ? self->tags : self->names;
    Symbol *symbol = kind == SYMBOL_FUNCTION || (kind == SYMBOL_STATIC && self->context.scope)
                         ? find_at_file_scope(self, name->token, false)
                         : g_hash_table_lookup(table, &name->token);
    if (!symbol || symbol->kind != kind) {
        symbol = builder_new_symbol(self, kind, name, type);
        symbol->is_external = kind == SYMBOL_STATIC || kind == SYMBOL_FUNCTION;
        builder_enter(self, table, symbol);
    }
    if (!symbol->place.source)
        symbol->place = (Place){self->context.source, name->name_offset};
    if (symbol->type->size == 0)
        symbol->type = type;
    if (self->context.scope)
        g_ptr_array_add(self->context.scope, symbol);
    return symbol;
}

Symbol *builder_declare(Builder *self, SymbolKind kind, const Lexeme *name, const Type *type)
{
    if (!self->context.scope)
        return builder_declare_linked(self, kind, name, type);
    Symbol *symbol = builder_new_symbol(self, kind, name, type);
    g_ptr_array_add(self->context.scope, symbol);
    Function *function = self->context.function;
    if (function && symbol_is_local(symbol)) {
        symbol->index = function->variables->len;
        g_ptr_array_add(function->variables, symbol);
    }
    return symbol;
}
