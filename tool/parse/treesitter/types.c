/* Types from specifiers and declarators. */
#include "tool/parse/treesitter/builder.h"

#include <string.h>

enum { POINTER_SIZE = 8 };

const Type builder_unknown_type = {.identity = "", .declarator = {NULL, ""}};

typedef struct Builtin {
    const char *identity, *synonyms;
    TypeKind kind;
    unsigned size;
    bool is_signed;
} Builtin;

static const Builtin builtins[] = {
    {"int", "int32_t s32 __s32 wchar_t pid_t", TYPE_INTEGER, 4, true},
    {"unsigned int", "uint32_t u32 __u32 uint", TYPE_INTEGER, 4, false},
    {"char", "", TYPE_INTEGER, 1, true},
    {"signed char", "int8_t s8 __s8", TYPE_INTEGER, 1, true},
    {"unsigned char", "uint8_t u8 __u8", TYPE_INTEGER, 1, false},
    {"short", "int16_t s16 __s16", TYPE_INTEGER, 2, true},
    {"unsigned short", "uint16_t u16 __u16", TYPE_INTEGER, 2, false},
    {"long", "int64_t s64 __s64 ssize_t ptrdiff_t intptr_t intmax_t off_t time_t", TYPE_INTEGER, 8,
     true},
    {"unsigned long", "size_t uint64_t u64 __u64 uintptr_t uintmax_t", TYPE_INTEGER, 8, false},
    {"long long", "", TYPE_INTEGER, 8, true},
    {"unsigned long long", "", TYPE_INTEGER, 8, false},
    {"void", "", TYPE_VOID, 0, false},
    {"_Bool", "bool", TYPE_BOOL, 1, false},
    {"float", "", TYPE_FLOATING, 4, true},
    {"double", "", TYPE_FLOATING, 8, true},
    {"long double", "", TYPE_FLOATING, 16, true},
    {"va_list", "__builtin_va_list", TYPE_OTHER, 24, false},
    {"jmp_buf", "sigjmp_buf", TYPE_OTHER, 200, false},
};

static Type *new_type(Builder *self, TypeKind kind, const char *identity)
{
    Type *type = ARENA_NEW(self->arena, Type, 1);
    *type = (Type){.kind = kind, .identity = identity, .declarator = {NULL, ""}};
    return type;
}

const Type *builder_builtin(Builder *self, const char *identity)
{
    Type *type = g_hash_table_lookup(self->builtins, identity);
    if (type)
        return type;
    type = (Type *)&builder_unknown_type;
    for (const Builtin *known = builtins; known < builtins + G_N_ELEMENTS(builtins); known++) {
        if (strcmp(identity, known->identity) != 0 && !word_is_any(identity, known->synonyms))
            continue;
        type = new_type(self, known->kind, known->identity);
        type->size = known->size;
        type->alignment = known->kind == TYPE_OTHER ? POINTER_SIZE : known->size;
        type->is_signed = known->is_signed;
        type->is_va_list = strcmp(known->identity, "va_list") == 0;
    }
    g_hash_table_insert(self->builtins, arena_text(self->scratch, identity, strlen(identity)),
                        type);
    return type;
}

static const char *suffixed(Builder *self, const Type *type, const char *suffix)
{
    char *text = arena_allocate(self->arena, strlen(type->identity) + strlen(suffix) + 1);
    g_stpcpy(g_stpcpy(text, type->identity), suffix);
    return text;
}

const Type *builder_pointer_to(Builder *self, const Type *target)
{
    Type *type = g_hash_table_lookup(self->pointers, target);
    if (!type) {
        type = new_type(self, TYPE_POINTER, suffixed(self, target, " *"));
        type->target = target;
        type->size = type->alignment = POINTER_SIZE;
        g_hash_table_insert(self->pointers, (void *)target, type);
    }
    return type;
}

const Type *builder_decayed(Builder *self, const Type *type)
{
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_FUNCTION)
        return type;
    return builder_pointer_to(self, type->kind == TYPE_ARRAY ? type->target : type);
}

/* Adds the qualifiers among the tokens from `first` on, up to `end` and outside any braces. */
static const Type *qualified(Builder *self, const Type *type, const Lexeme *first,
                             const Lexeme *end)
{
    bool is_const = false, is_volatile = false;
    for (int braces = 0; first < end; first++) {
        braces += (first->mark == '{') - (first->mark == '}');
        if (braces == 0 && first->class == KEYWORD_QUALIFIER)
            *(memchr(first->token.text, 'v', 3) ? &is_volatile : &is_const) = true;
    }
    if (!is_const && !is_volatile)
        return type;
    Type *copy = is_volatile ? NULL : g_hash_table_lookup(self->constants, type);
    if (copy)
        return copy;
    copy = ARENA_NEW(self->arena, Type, 1);
    *copy = *type;
    copy->is_const |= is_const;
    copy->is_volatile |= is_volatile;
    if (!is_volatile)
        g_hash_table_insert(self->constants, (void *)type, copy);
    return copy;
}

static const Type *arithmetic_type(Builder *self, const Syntax *specifier)
{
    unsigned longs = 0;
    const char *sign = "", *base = "int";
    for (const Lexeme *word = specifier->first; word <= specifier->last; word++) {
        if (token_is(word->token, "long"))
            longs++;
        else if (token_is(word->token, "unsigned"))
            sign = "unsigned ";
        else if (token_is(word->token, "signed"))
            sign = "signed ";
        else if (word->class == KEYWORD_TYPE && !token_is(word->token, "int"))
            base = token_text(word->token, self->scratch);
    }
    if (longs)
        base = base[0] == 'd' ? "long double" : longs > 1 ? "long long" : "long";
    char identity[sizeof "unsigned long double"];
    g_strlcpy(identity, sign[0] == 'u' || base[0] == 'c' ? sign : "", sizeof identity);
    g_strlcat(identity, base, sizeof identity);
    return builder_builtin(self, identity);
}

/* unrecurse: allow: syntax trees are at most NODE_MAX_DEPTH deep */
const Type *builder_specified_type(Builder *self, const Syntax *declaration)
{
    const Syntax *specifier = syntax_field(declaration, FIELD_TYPE);
    const Syntax *declarator = syntax_field(declaration, FIELD_DECLARATOR);
    const Type *type = &builder_unknown_type;
    if (!specifier)
        return type;
    if (specifier->kind >= SYNTAX_STRUCT_SPECIFIER && specifier->kind <= SYNTAX_ENUM_SPECIFIER) {
        bool names_it =
            declaration->kind == SYNTAX_TYPE_DEFINITION && declarator && !declarator->child;
        type = builder_tag(self, specifier, names_it ? declarator->first : NULL);
    } else if (specifier->first->class == KEYWORD_TYPE) {
        type = arithmetic_type(self, specifier);
    } else if (specifier->first == specifier->last && lexeme_is_name(specifier->first)) {
        const Symbol *named = builder_find(self, specifier->first->token, false);
        type = named && named->kind == SYMBOL_TYPEDEF
                   ? named->type
                   : builder_builtin(self, token_text(specifier->first->token, self->scratch));
    }
    return qualified(self, type, declaration->first,
                     declarator ? declarator->first : declaration->last + 1);
}

static const Type *array_of(Builder *self, const Type *element, const Syntax *bound)
{
    element = builder_complete(self, element);
    Type *type = new_type(self, TYPE_ARRAY, suffixed(self, element, "[]"));
    type->target = element;
    type->is_const = element->is_const;
    type->alignment = element->alignment;
    type->is_variably_modified = element->is_variably_modified;
    if (!bound)
        return type;
    Node *count = builder_expression(self, bound);
    int64_t value = 0;
    if (builder_fold(count, &value) && value > 0 && value <= G_MAXINT32) {
        type->count = (size_t)value;
        type->size = type->count * element->size;
        return type;
    }
    /* A name that nothing declares is a constant from some header, unless it is in lower case. */
    bool varies = false;
    for (const Node *part = count; part;
         part = part->kind == NODE_UNEVALUATED ? node_after(part, count) : node_next(part, count))
        varies |= part->kind == NODE_NAME &&
                  (part->symbol ? symbol_is_local(part->symbol) : g_ascii_islower(part->name[0]));
    type->is_variably_modified |= varies;
    if (varies)
        g_ptr_array_add(self->nodes, count);
    return type;
}

Declared builder_declarator(Builder *self, const Type *type, const Syntax *declarator)
{
    Declared declared = {type, NULL, NULL, NULL};
    while (declarator) {
        const Syntax *inner = syntax_field(declarator, FIELD_DECLARATOR);
        if (declarator->kind == SYNTAX_INIT_DECLARATOR) {
            declared.initializer = syntax_field(declarator, FIELD_VALUE);
        } else if (declarator->kind == SYNTAX_POINTER_DECLARATOR) {
            declared.type =
                qualified(self, builder_pointer_to(self, declared.type), declarator->first,
                          inner ? inner->first : declarator->last + 1);
        } else if (declarator->kind == SYNTAX_ARRAY_DECLARATOR) {
            declared.type = array_of(self, declared.type, syntax_field(declarator, FIELD_SIZE));
        } else if (declarator->kind == SYNTAX_FUNCTION_DECLARATOR) {
            Type *function = new_type(self, TYPE_FUNCTION, suffixed(self, declared.type, "()"));
            function->target = declared.type;
            declared.type = function;
            declared.parameters = syntax_field(declarator, FIELD_PARAMETERS);
        } else if (declarator->child) {
            inner = declarator->child;
        } else if (declarator->first->token.kind == TOKEN_WORD) {
            declared.name = declarator->first;
        }
        declarator = inner;
    }
    return declared;
}

const Type *builder_type_name(Builder *self, const Syntax *descriptor)
{
    guint mark = self->nodes->len;
    const Type *type = builder_declarator(self, builder_specified_type(self, descriptor),
                                          syntax_field(descriptor, FIELD_DECLARATOR))
                           .type;
    g_ptr_array_set_size(self->nodes, (gint)mark);
    return type;
}
