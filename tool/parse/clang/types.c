/* Types, interned per unit. libclang cannot print a type around a name, so declarators are built
 * here, layer by layer; the same code, run on canonical types, gives identities. */
#include "tool/parse/clang/reader.h"

#include <string.h>

typedef struct Writer {
    Reader *reader;
    bool is_identity; /* any text will do, as long as it tells types apart */
    bool is_in_prototype;
    bool is_local;
} Writer;

static unsigned own_qualifiers(CXType type)
{
    return (clang_isConstQualifiedType(type) ? QUALIFIER_CONST : 0) |
           (clang_isVolatileQualifiedType(type) ? QUALIFIER_VOLATILE : 0) |
           (clang_isRestrictQualifiedType(type) ? QUALIFIER_RESTRICT : 0);
}

static bool is_array(CXType type)
{
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
           type.kind == CXType_VariableArray;
}

static bool is_function(CXType type)
{
    return type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto;
}

/* Takes off one typedef, typeof or the like. False if there is none. */
static bool desugar(CXType *type, unsigned *qualifiers)
{
    CXType inner;
    if (type->kind == CXType_Elaborated)
        inner = clang_Type_getNamedType(*type);
    else if (type->kind == CXType_Typedef)
        inner = clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(*type));
    else if (type->kind == CXType_Unexposed || type->kind == CXType_Auto)
        inner = clang_getCanonicalType(*type);
    else
        return false;
    if (clang_equalTypes(inner, *type))
        return false;
    *qualifiers |= own_qualifiers(*type);
    *type = inner;
    return true;
}

static const char *qualifier_text(Writer *self, unsigned qualifiers)
{
    if (qualifiers == 0)
        return "";
    /* Before C99 the keyword needs its underscores. */
    bool has_restrict = g_hash_table_contains(self->reader->unit->macros, "__GNUC_STDC_INLINE__");
    const char *restrict_text = has_restrict ? "restrict " : "__restrict ";
    return arena_format(self->reader->scratch, "%s%s%s",
                        qualifiers & QUALIFIER_CONST ? "const " : "",
                        qualifiers & QUALIFIER_VOLATILE ? "volatile " : "",
                        qualifiers & QUALIFIER_RESTRICT ? restrict_text : "");
}

static const char *join(Arena *arena, const char *first, const char *second, const char *third)
{
    char *text = arena_allocate(arena, strlen(first) + strlen(second) + strlen(third) + 1);
    g_stpcpy(g_stpcpy(g_stpcpy(text, first), second), third);
    return text;
}

static Declarator point_to(Arena *arena, Declarator target, const char *qualifiers)
{
    if (!target.before)
        return target;
    bool binds_tighter = target.after[0] == '[' || target.after[0] == '(';
    return (Declarator){join(arena, target.before, binds_tighter ? "(*" : "*", qualifiers),
                        binds_tighter ? join(arena, ")", target.after, "") : target.after};
}

static bool is_in_function(CXCursor declaration)
{
    CXCursor scope = clang_getCursorSemanticParent(declaration);
    while (scope.kind == CXCursor_StructDecl || scope.kind == CXCursor_UnionDecl)
        scope = clang_getCursorSemanticParent(scope);
    return scope.kind == CXCursor_FunctionDecl;
}

/* The name of a type that has no layers left; NULL if C cannot write it. */
static const char *leaf_name(Writer *self, CXType type)
{
    Reader *reader = self->reader;
    if (type.kind == CXType_Bool)
        return "_Bool";
    bool is_tag = type.kind == CXType_Record || type.kind == CXType_Enum;
    CXCursor declaration = clang_getTypeDeclaration(type);
    bool is_local = (is_tag || type.kind == CXType_Typedef) && is_in_function(declaration);
    self->is_local |= is_local;
    if (type.kind == CXType_Typedef)
        return reader_string(reader->scratch, clang_getTypedefName(type));
    const char *name =
        reader_string(reader->scratch, clang_getTypeSpelling(clang_getUnqualifiedType(type)));
    if (!is_tag)
        return name;
    bool is_unnamed = clang_Cursor_isAnonymous(declaration);
    if (!self->is_identity)
        return is_unnamed || strstr(name, "__va_list") ? NULL : name;
    if (!is_unnamed && !is_local)
        return name;
    CXSourceLocation location = clang_getCursorLocation(clang_getCanonicalCursor(declaration));
    Place place = reader_expansion(reader, location);
    unsigned spelled_at = 0; /* tells apart the types of one macro invocation */
    clang_getSpellingLocation(location, NULL, NULL, NULL, &spelled_at);
    return arena_format(reader->scratch, "%s at %s:%u:%u", is_unnamed ? "unnamed" : name,
                        place.source ? place.source->path : "", place.offset, spelled_at);
}

static Declarator write_type(Writer *self, CXType type, unsigned qualifiers, unsigned dropped);

/* unrecurse: allow: follows the layers of a type that the compiler has already walked */
static const char *write_parameters(Writer *self, CXType function)
{
    if (function.kind == CXType_FunctionNoProto)
        return "()";
    GString *text = g_string_append_c(arena_string(self->reader->scratch), '(');
    bool was_in_prototype = self->is_in_prototype, is_written = true;
    self->is_in_prototype = true;
    int count = clang_getNumArgTypes(function);
    for (int i = 0; i < count && is_written; i++) {
        Declarator parameter = write_type(self, clang_getArgType(function, (unsigned)i), 0, 0);
        is_written = parameter.before != NULL;
        if (!is_written)
            break;
        g_string_append(g_string_append(text, i ? ", " : ""), parameter.before);
        if (text->str[text->len - 1] == ' ')
            g_string_truncate(text, text->len - 1);
        g_string_append(text, parameter.after);
    }
    self->is_in_prototype = was_in_prototype;
    if (clang_isFunctionTypeVariadic(function))
        g_string_append(text, count ? ", ..." : "...");
    else if (count == 0)
        g_string_append(text, "void");
    return is_written ? g_string_append_c(text, ')')->str : NULL;
}

static const char *write_bound(Writer *self, CXType array)
{
    if (array.kind == CXType_ConstantArray)
        return arena_format(self->reader->scratch, "[%lld]", clang_getArraySize(array));
    if (array.kind == CXType_IncompleteArray)
        return "[]";
    return self->is_identity || self->is_in_prototype ? "[*]" : NULL;
}

/* Writes `type` with `qualifiers` added and `dropped` taken from its top level. */
/* unrecurse: allow: follows the layers of a type that the compiler has already walked */
static Declarator write_type(Writer *self, CXType type, unsigned qualifiers, unsigned dropped)
{
    Arena *scratch = self->reader->scratch;
    for (;;) {
        CXType inner = type;
        unsigned outer = qualifiers;
        if (!desugar(&inner, &outer) ||
            (type.kind == CXType_Typedef &&
             !(own_qualifiers(clang_getCanonicalType(inner)) & dropped)))
            break;
        type = inner;
        qualifiers = outer;
    }
    qualifiers = (qualifiers | own_qualifiers(type)) & ~dropped;

    if (type.kind == CXType_Pointer)
        return point_to(scratch, write_type(self, clang_getPointeeType(type), 0, 0),
                        qualifier_text(self, qualifiers));
    if (is_array(type) || is_function(type)) {
        Declarator inner =
            is_array(type) ? write_type(self, clang_getArrayElementType(type), qualifiers, dropped)
                           : write_type(self, clang_getResultType(type), 0, 0);
        const char *suffix =
            is_array(type) ? write_bound(self, type) : write_parameters(self, type);
        bool is_foreign = is_function(type) && !self->is_identity &&
                          clang_getFunctionTypeCallingConv(type) != CXCallingConv_C;
        if (!inner.before || !suffix || is_foreign)
            return (Declarator){NULL, ""};
        return (Declarator){inner.before, join(scratch, suffix, inner.after, "")};
    }
    const char *name;
    if (type.kind == CXType_Atomic) {
        Declarator value = write_type(self, clang_Type_getValueType(type), 0, 0);
        name = value.before ? arena_format(scratch, "_Atomic(%s%s)",
                                           g_strchomp((char *)join(scratch, value.before, "", "")),
                                           value.after)
                            : NULL;
    } else {
        name = leaf_name(self, type);
    }
    return (Declarator){name ? join(scratch, qualifier_text(self, qualifiers), name, " ") : NULL,
                        ""};
}

static void set_texts(Reader *self, Type *result, Declarator declarator, Declarator identity)
{
    result->declarator.before =
        declarator.before ? join(self->arena, declarator.before, "", "") : NULL;
    result->declarator.after = *declarator.after ? join(self->arena, declarator.after, "", "") : "";
    result->identity = g_strchomp((char *)join(self->arena, identity.before, identity.after, ""));
}

static TypeKind kind_of(Reader *self, CXType canonical)
{
    if (canonical.kind == CXType_Void)
        return TYPE_VOID;
    if (canonical.kind == CXType_Bool)
        return TYPE_BOOL;
    if ((canonical.kind >= CXType_Char_U && canonical.kind <= CXType_Int128) ||
        canonical.kind == CXType_Enum)
        return TYPE_INTEGER;
    if ((canonical.kind >= CXType_Float && canonical.kind <= CXType_LongDouble) ||
        (canonical.kind >= CXType_Float128 && canonical.kind <= CXType_Float16))
        return TYPE_FLOATING;
    if (canonical.kind == CXType_Pointer || canonical.kind == CXType_NullPtr)
        return TYPE_POINTER;
    if (is_array(canonical))
        return TYPE_ARRAY;
    if (canonical.kind == CXType_Record)
        return TYPE_RECORD;
    if (is_function(canonical))
        return TYPE_FUNCTION;
    const char *spelling = reader_string(self->scratch, clang_getTypeSpelling(canonical));
    if (spelling[0] == '<' || spelling[0] == '\0') /* a placeholder, which has no size to ask */
        return TYPE_UNKNOWN;
    return strstr(spelling, "_BitInt") ? TYPE_INTEGER : TYPE_OTHER;
}

static bool is_signed(Reader *self, CXType integer)
{
    if (integer.kind == CXType_Enum)
        integer =
            clang_getCanonicalType(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(integer)));
    if (integer.kind == CXType_Unexposed)
        return !strstr(reader_string(self->scratch, clang_getTypeSpelling(integer)), "unsigned");
    return integer.kind >= CXType_Char_S && integer.kind <= CXType_Int128;
}

typedef struct RecordScan {
    Reader *reader;
    Type *record;
} RecordScan;

static enum CXVisitorResult scan_field(CXCursor field, CXClientData data)
{
    RecordScan *scan = data;
    CXType type = clang_getCanonicalType(clang_getCursorType(field));
    scan->record->has_const_member |= clang_isConstQualifiedType(type);
    scan->record->has_array_member |= is_array(type);
    while (is_array(type))
        type = clang_getArrayElementType(type);
    if (type.kind == CXType_Record) {
        const Type *member = reader_type(scan->reader, type);
        scan->record->has_const_member |= member->has_const_member;
        scan->record->has_array_member |= member->has_array_member;
    }
    return CXVisit_Continue;
}

static enum CXVisitorResult list_member(CXCursor cursor, CXClientData data)
{
    const RecordScan *scan = data;
    Reader *self = scan->reader;
    TypeMember *member = ARENA_NEW(self->arena, TypeMember, 1);
    member->name = reader_string(self->arena, clang_getCursorSpelling(cursor));
    if (cursor.kind == CXCursor_EnumConstantDecl) {
        member->value = scan->record->is_signed
                            ? clang_getEnumConstantDeclValue(cursor)
                            : (int64_t)clang_getEnumConstantDeclUnsignedValue(cursor);
    } else {
        CXType type = clang_getCursorType(cursor);
        if (clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(type)))
            member->name = "";
        member->type = reader_type(self, type);
        member->value = clang_Cursor_getOffsetOfField(cursor);
        member->bit_width = (unsigned)MAX(clang_getFieldDeclBitWidth(cursor), 0);
    }
    if (*member->name || !clang_Cursor_isBitField(cursor))
        g_ptr_array_add(scan->record->members, member);
    return CXVisit_Continue;
}

static enum CXChildVisitResult list_enumerator(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    if (cursor.kind == CXCursor_EnumConstantDecl)
        list_member(cursor, data);
    return CXChildVisit_Continue;
}

static void list_members(Reader *self, CXType bare, Type *result)
{
    RecordScan scan = {self, result};
    result->members = arena_list(self->arena);
    if (result->is_enum)
        clang_visitChildren(clang_getTypeDeclaration(bare), list_enumerator, &scan);
    else
        clang_Type_visitFields(bare, list_member, &scan);
}

/* Takes off all sugar and _Atomic, and notes what the sugar said. */
static CXType strip(Reader *self, CXType type, unsigned *qualifiers, Type *notes)
{
    for (;;) {
        if (type.kind == CXType_Typedef)
            notes->is_va_list |= strcmp(reader_string(self->scratch, clang_getTypedefName(type)),
                                        "__builtin_va_list") == 0;
        if (type.kind == CXType_Atomic) {
            notes->is_atomic = true;
            *qualifiers |= own_qualifiers(type);
            type = clang_Type_getValueType(type);
        } else if (!desugar(&type, qualifiers)) {
            *qualifiers |= own_qualifiers(type);
            return type;
        }
    }
}

/* unrecurse: allow: follows the layers of a type that the compiler has already walked */
static const Type *qualified_type(Reader *self, CXType type, unsigned added)
{
    Type *result = g_hash_table_lookup(self->types[added], type.data[0]);
    if (result)
        return result;
    result = ARENA_NEW(self->arena, Type, 1);
    g_hash_table_insert(self->types[added], type.data[0], result);

    unsigned qualifiers = added;
    CXType bare = strip(self, type, &qualifiers, result);
    result->kind = kind_of(self, bare);
    if (result->kind == TYPE_UNKNOWN) {
        result->identity = result->declarator.after = "";
        return result;
    }
    Writer names = {.reader = self}, identity = {.reader = self, .is_identity = true};
    set_texts(self, result, write_type(&names, type, added, QUALIFIER_CONST),
              write_type(&identity, clang_getCanonicalType(type), 0, QUALIFIER_SETS - 1));
    result->is_local = names.is_local || identity.is_local;
    result->is_const = qualifiers & QUALIFIER_CONST;
    result->is_volatile = qualifiers & QUALIFIER_VOLATILE;
    result->is_enum = bare.kind == CXType_Enum;
    result->is_signed =
        result->kind == TYPE_FLOATING || (result->kind == TYPE_INTEGER && is_signed(self, bare));
    if (result->kind != TYPE_FUNCTION) {
        long long size = clang_Type_getSizeOf(type), alignment = clang_Type_getAlignOf(type);
        result->size = (size_t)MAX(size, 0);
        result->alignment = (size_t)MAX(alignment, 0);
    }

    if (bare.kind == CXType_NullPtr) {
        static const Type nothing = {
            .kind = TYPE_VOID, .identity = "void", .declarator = {"void ", ""}};
        result->target = &nothing;
    } else if (result->kind == TYPE_POINTER) {
        result->target = qualified_type(self, clang_getPointeeType(bare), 0);
    } else if (result->kind == TYPE_FUNCTION) {
        result->target = qualified_type(self, clang_getResultType(bare), 0);
    } else if (result->kind == TYPE_ARRAY) {
        const Type *element = qualified_type(self, clang_getArrayElementType(bare), qualifiers);
        result->target = element;
        result->count = bare.kind == CXType_ConstantArray ? (size_t)clang_getArraySize(bare) : 0;
        result->is_const = element->is_const;
        result->is_volatile = element->is_volatile;
        result->is_atomic = element->is_atomic;
        result->has_const_member = element->has_const_member;
        result->has_array_member = element->has_array_member;
    } else if (result->kind == TYPE_RECORD) {
        clang_Type_visitFields(bare, scan_field, &(RecordScan){self, result});
    }
    if (self->job->lists_members && (result->is_enum || result->kind == TYPE_RECORD))
        list_members(self, bare, result);
    result->is_variably_modified = bare.kind == CXType_VariableArray ||
                                   (result->target && result->target->is_variably_modified);
    return result;
}

const Type *reader_type(Reader *self, CXType type)
{
    return qualified_type(self, type, 0);
}

static Type *new_pointer(Reader *self, const Type *target)
{
    CXTargetInfo machine = clang_getTranslationUnitTargetInfo(self->translation);
    Type *result = ARENA_NEW(self->arena, Type, 1);
    result->kind = TYPE_POINTER;
    result->target = target;
    result->size = result->alignment = (size_t)clang_TargetInfo_getPointerWidth(machine) / 8;
    result->is_local = target->is_local;
    result->is_variably_modified = target->is_variably_modified;
    clang_TargetInfo_dispose(machine);
    return result;
}

/* The qualifiers in the first brackets of a parameter such as `int a[const 3]`. */
static unsigned bound_qualifiers(Reader *self, CXType array)
{
    const char *bound = strchr(reader_string(self->scratch, clang_getTypeSpelling(array)), '[');
    unsigned qualifiers = 0;
    if (!bound)
        return 0;
    Lexer lexer = lexer_over(bound, (Span){1, (uint32_t)strlen(bound)});
    for (Token word = lexer_next(&lexer); word.kind == TOKEN_WORD; word = lexer_next(&lexer))
        qualifiers |= (token_is(word, "const") ? QUALIFIER_CONST : 0) |
                      (token_is(word, "volatile") ? QUALIFIER_VOLATILE : 0) |
                      (token_is_any(word, "restrict __restrict") ? QUALIFIER_RESTRICT : 0);
    return qualifiers;
}

const Type *reader_adjusted_type(Reader *self, CXType type)
{
    const Type *written = reader_type(self, type);
    if (written->kind != TYPE_ARRAY && written->kind != TYPE_FUNCTION)
        return written;
    Type *result = g_hash_table_lookup(self->adjusted_types, written);
    if (result)
        return result;

    unsigned inner = 0, outer = 0;
    CXType target = type;
    if (written->kind == TYPE_ARRAY) {
        while (desugar(&target, &inner))
            continue;
        inner |= own_qualifiers(target);
        outer = bound_qualifiers(self, target);
        target = clang_getArrayElementType(target);
    }
    result = new_pointer(self, qualified_type(self, target, inner));
    Writer names = {.reader = self}, identity = {.reader = self, .is_identity = true};
    set_texts(self, result,
              point_to(self->scratch, write_type(&names, target, inner, 0),
                       qualifier_text(&names, outer & ~(unsigned)QUALIFIER_CONST)),
              point_to(self->scratch,
                       write_type(&identity, clang_getCanonicalType(target), inner, 0), ""));
    result->is_const = outer & QUALIFIER_CONST;
    result->is_volatile = outer & QUALIFIER_VOLATILE;
    result->is_va_list = written->is_va_list;
    g_hash_table_insert(self->adjusted_types, (void *)written, result);
    return result;
}

const Type *reader_pointer_to(Reader *self, const Type *pointer)
{
    Type *result = new_pointer(self, pointer);
    /* The name would stand after the stars that end the first run of them. */
    const char *suffix = strstr(pointer->identity, "*)");
    suffix = suffix ? suffix + 1 : strchr(pointer->identity, '\0');
    const char *prefix =
        arena_text(self->scratch, pointer->identity, (size_t)(suffix - pointer->identity));
    set_texts(self, result, point_to(self->scratch, pointer->declarator, ""),
              point_to(self->scratch, (Declarator){prefix, suffix}, ""));
    return result;
}
