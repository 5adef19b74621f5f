/* Structs, unions and enumerations. A record's definition is parsed only when its size or a field
 * is asked for, as most are only ever pointed to. */
#include "tool/parse/treesitter/builder.h"

#include <string.h>

typedef struct Record {
    Type *type;
    const char *tag;   /* NULL if it has none */
    GPtrArray *fields; /* NULL until it is defined */
} Record;

static size_t aligned(size_t size, size_t alignment)
{
    return alignment ? (size + alignment - 1) / alignment * alignment : size;
}

static void add_field(Builder *self, Record *record, const Lexeme *name, const Type *type,
                      bool is_union)
{
    type = builder_complete(self, type);
    Symbol *field = builder_new_symbol(self, SYMBOL_FIELD, name, type);
    field->record = record->type->identity;
    field->is_union_member = is_union;
    field->is_bit_field = name && name[1].mark == ':';
    g_ptr_array_add(record->fields, field);

    Type *whole = record->type;
    size_t size = type->kind == TYPE_UNKNOWN ? sizeof(void *) : type->size;
    whole->size = is_union ? MAX(whole->size, size) : aligned(whole->size, type->alignment) + size;
    whole->alignment = MAX(whole->alignment, type->alignment);
    whole->has_array_member |= type->kind == TYPE_ARRAY || type->has_array_member;
    whole->has_const_member |= type->is_const || type->has_const_member;
}

/* unrecurse: allow: syntax trees are at most NODE_MAX_DEPTH deep */
static void read_fields(Builder *self, Record *record, const Syntax *list, bool is_union)
{
    FOR_EACH_SYNTAX (declaration, list) {
        if (declaration->kind != SYNTAX_FIELD_DECLARATION) {
            read_fields(self, record, declaration, is_union);
            continue;
        }
        const Type *type = builder_specified_type(self, declaration);
        if (!syntax_field(declaration, FIELD_DECLARATOR) && builder_fields(self, type) &&
            type->identity != record->type->identity) {
            FOR_EACH (Symbol, inner, builder_fields(self, type))
                inner->record = record->type->identity;
            add_field(self, record, NULL, type, is_union);
        }
        FOR_EACH_SYNTAX (declarator, declaration) {
            if (declarator->field != FIELD_DECLARATOR)
                continue;
            Declared declared = builder_declarator(self, type, declarator);
            if (declared.name)
                add_field(self, record, declared.name, declared.type, is_union);
        }
    }
}

typedef struct Counter {
    int64_t next;
    bool is_known;
} Counter;

static void push_local_name(Builder *self, Symbol *symbol, const Syntax *name)
{
    if (!self->context.scope)
        return;
    Node *node = builder_node(self, NODE_LOCAL_NAME, name);
    builder_set_name(self, node, name->first);
    node->symbol = symbol;
    symbol->declaration = node;
    g_ptr_array_add(self->local_names, node);
}

/* unrecurse: allow: syntax trees are at most NODE_MAX_DEPTH deep */
static void read_enumerators(Builder *self, const Syntax *list, Counter *counter)
{
    FOR_EACH_SYNTAX (enumerator, list) {
        if (enumerator->kind != SYNTAX_ENUMERATOR) {
            read_enumerators(self, enumerator, counter);
            continue;
        }
        const Syntax *value = syntax_field(enumerator, FIELD_VALUE);
        if (value)
            counter->is_known = builder_fold(builder_expression(self, value), &counter->next);
        Symbol *symbol = builder_declare(self, SYMBOL_ENUMERATOR, enumerator->first,
                                         builder_builtin(self, "int"));
        push_local_name(self, symbol, enumerator);
        if (counter->is_known) {
            int64_t *known = ARENA_NEW(self->scratch, int64_t, 1);
            *known = counter->next;
            g_hash_table_insert(self->values, symbol, known);
            counter->next += counter->next < INT64_MAX;
        }
    }
}

static Type *new_tag_type(Builder *self, const Syntax *specifier, const Syntax *name,
                          const Lexeme *typedef_name)
{
    Type *type = ARENA_NEW(self->arena, Type, 1);
    *type = specifier->kind == SYNTAX_ENUM_SPECIFIER ? *builder_builtin(self, "int")
                                                     : builder_unknown_type;
    const char *tag = name ? token_text(name->first->token, self->scratch) : NULL;
    if (tag)
        type->identity = arena_format(self->arena, "%s %s",
                                      token_text(specifier->first->token, self->scratch), tag);
    else if (typedef_name)
        type->identity = token_text(typedef_name->token, self->arena);
    else
        type->identity = arena_format(self->arena, "unnamed at %s:%u", self->context.source->path,
                                      specifier->first->name_offset);
    type->is_enum = specifier->kind == SYNTAX_ENUM_SPECIFIER;
    if (!type->is_enum) {
        type->kind = TYPE_RECORD;
        Record *record = ARENA_NEW(self->scratch, Record, 1);
        *record = (Record){type, tag, NULL};
        g_hash_table_insert(self->records, (void *)type->identity, record);
    }
    return type;
}

const Type *builder_tag(Builder *self, const Syntax *specifier, const Lexeme *typedef_name)
{
    const Syntax *name = syntax_field(specifier, FIELD_NAME),
                 *body = syntax_field(specifier, FIELD_BODY);
    bool is_local = body && self->context.scope;
    Symbol *symbol = name && !is_local ? builder_find(self, name->first->token, true) : NULL;
    const Type *type = symbol ? symbol->type : new_tag_type(self, specifier, name, typedef_name);
    if (name && is_local)
        push_local_name(self, builder_declare(self, SYMBOL_TAG, name->first, type), name);
    else if (name && !symbol)
        builder_declare_linked(self, SYMBOL_TAG, name->first, type);

    Record *record = g_hash_table_lookup(self->records, type->identity);
    if (body && type->is_enum) {
        read_enumerators(self, body, &(Counter){0, true});
    } else if (body && record && !record->fields) {
        guint mark = self->nodes->len;
        record->fields = arena_list(self->scratch);
        read_fields(self, record, body, specifier->kind == SYNTAX_UNION_SPECIFIER);
        record->type->size = aligned(record->type->size, record->type->alignment);
        g_ptr_array_set_size(self->nodes, (gint)mark);
    }
    return type;
}

const GPtrArray *builder_fields(Builder *self, const Type *type)
{
    Record *record =
        type->kind == TYPE_RECORD ? g_hash_table_lookup(self->records, type->identity) : NULL;
    if (record && !record->fields && record->tag && self->view) {
        Token tag = {TOKEN_WORD, {0, (uint32_t)strlen(record->tag)}, record->tag};
        const Item *item = view_lookup(self->view, tag)->tag;
        if (item)
            builder_declare_item(self, item);
    }
    return record ? record->fields : NULL;
}

const Type *builder_complete(Builder *self, const Type *type)
{
    if (!builder_fields(self, type))
        return type;
    /* A qualified copy may have been made before the definition was read. */
    const Type *whole = ((Record *)g_hash_table_lookup(self->records, type->identity))->type;
    Type *copy = (Type *)type;
    copy->size = whole->size;
    copy->alignment = whole->alignment;
    return copy;
}

/* unrecurse: allow: anonymous members nest no deeper than their syntax */
static Symbol *find_field(Builder *self, const Type *record, Token name)
{
    const GPtrArray *fields = builder_fields(self, record);
    FOR_EACH (Symbol, field, fields) {
        Symbol *found = field->name[0] == '\0' ? find_field(self, field->type, name)
                        : field->name[0] == name.text[0] && token_is(name, field->name) ? field
                                                                                        : NULL;
        if (found)
            return found;
    }
    return NULL;
}

Symbol *builder_field(Builder *self, const Type *record, const Lexeme *name)
{
    Symbol *field = find_field(self, record, name->token);
    if (!field && !(field = g_hash_table_lookup(self->fields, &name->token))) {
        field = builder_new_symbol(self, SYMBOL_FIELD, name, &builder_unknown_type);
        field->place = (Place){0};
        builder_enter(self, self->fields, field);
    }
    return field;
}
