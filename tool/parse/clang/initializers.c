/* The elements of an initializer list, each with the field that it sets (C11 6.7.9p17-20). The
 * position is a path of subobjects, as designators and left-out braces both reach inside. */
#include "tool/parse/clang/reader.h"

typedef struct Level {
    CXType type;    /* canonical: an array or a record */
    GArray *fields; /* CXCursor, of a record */
    int64_t position, count;
} Level;

static enum CXVisitorResult add_field(CXCursor field, CXClientData fields)
{
    CXString name = clang_getCursorSpelling(field);
    if (!clang_Cursor_isBitField(field) || clang_getCString(name)[0] != '\0')
        g_array_append_val(fields, field);
    clang_disposeString(name);
    return CXVisit_Continue;
}

static void clear_level(void *level)
{
    g_clear_pointer(&((Level *)level)->fields, g_array_unref);
}

/* Steps into a value of `type`. False if it has no parts. */
static bool enter(GArray *path, CXType type)
{
    Level level = {clang_getCanonicalType(type), NULL, 0, INT64_MAX};
    if (level.type.kind == CXType_Record) {
        level.fields = g_array_new(false, false, sizeof(CXCursor));
        clang_Type_visitFields(level.type, add_field, level.fields);
        level.count = level.fields->len;
    } else if (level.type.kind == CXType_ConstantArray) {
        level.count = clang_getArraySize(level.type);
    } else if (level.type.kind != CXType_IncompleteArray) {
        return false;
    }
    g_array_append_val(path, level);
    return true;
}

static Level *innermost(const GArray *path)
{
    Level *level = path->len ? &g_array_index(path, Level, path->len - 1) : NULL;
    return level && level->position < level->count ? level : NULL;
}

static CXType current_type(const Level *level)
{
    return level->fields
               ? clang_getCursorType(g_array_index(level->fields, CXCursor, level->position))
               : clang_getArrayElementType(level->type);
}

static void advance(GArray *path)
{
    for (Level *level; (level = innermost(path));) {
        bool is_union = clang_getTypeDeclaration(level->type).kind == CXCursor_UnionDecl;
        level->position = is_union ? level->count : level->position + 1;
        if (level->position < level->count || path->len == 1)
            return;
        g_array_set_size(path, path->len - 1);
    }
}

static void designate(Reader *self, GArray *path, Children designators)
{
    g_array_set_size(path, MIN(path->len, 1));
    for (guint i = 0; i < designators.count && path->len; i++) {
        CXCursor designator = reader_child(self, designators, i);
        Level *level = innermost(path);
        /* The second bound of a GNU range has no level of its own. */
        if (i > 0 && level && enter(path, current_type(level)) &&
            g_array_index(path, Level, path->len - 1).fields &&
            designator.kind != CXCursor_MemberRef)
            g_array_set_size(path, path->len - 1);
        level = &g_array_index(path, Level, path->len - 1);
        if (!level->fields) {
            reader_evaluate(designator, &level->position);
            continue;
        }
        CXCursor field = clang_getCursorReferenced(designator);
        level->position = 0;
        while (level->position < level->count &&
               !clang_equalCursors(field, g_array_index(level->fields, CXCursor, level->position)))
            level->position++;
    }
}

/* The field that `value` sets, or whose array it sets an element of. */
static Symbol *place_value(Reader *self, GArray *path, const Node *value)
{
    for (Level *level; value->kind != NODE_INITIALIZER_LIST && (level = innermost(path));) {
        const Type *type = reader_type(self, current_type(level));
        bool fills_it =
            type->kind == TYPE_ARRAY
                ? value->converted->kind == TYPE_ARRAY && type->target->kind == TYPE_INTEGER
                : type->kind != TYPE_RECORD || type_equals(type, value->type);
        if (fills_it || !enter(path, current_type(level)))
            break;
    }
    for (guint i = innermost(path) ? path->len : 0; i-- > 0;) {
        const Level *level = &g_array_index(path, Level, i);
        if (level->fields)
            return reader_symbol(self, g_array_index(level->fields, CXCursor, level->position));
    }
    return NULL;
}

static bool is_designated(CXCursor element)
{
    return element.kind == CXCursor_UnexposedExpr &&
           clang_getCursorType(element).kind == CXType_Void;
}

/* unrecurse: allow: reader_descend stops at NODE_MAX_DEPTH */
void reader_push_elements(Reader *self, CXCursor list, Children elements)
{
    g_autoptr(GArray) path = g_array_new(false, false, sizeof(Level));
    g_array_set_clear_func(path, clear_level);
    enter(path, clang_getCursorType(list));
    for (guint i = 0; i < elements.count; i++) {
        CXCursor cursor = reader_child(self, elements, i), written = cursor;
        if (is_designated(written)) {
            Children parts = reader_children(self, written);
            cursor = reader_child(self, parts, parts.count - 1);
            designate(self, path, (Children){parts.first, parts.count - 1});
            reader_release(self, parts);
        }
        self->depth++;
        Node *value = reader_expression(self, cursor);
        self->depth--;
        Node *element = reader_node(self, NODE_ELEMENT);
        node_begin_with(element, value);
        node_end_with(element, value);
        if (is_designated(written))
            reader_set_begin(self, element, clang_getRangeStart(clang_getCursorExtent(written)));
        element->type = element->converted = value->converted;
        element->symbol = place_value(self, path, value);
        node_set_children(element, self->arena, &value, 1);
        g_ptr_array_add(self->nodes, element);
        advance(path);
    }
}
