/* Pointers are written as offsets, and a bitmap at the end says where they are. GLib's containers
 * are written as runs of elements and built anew. */
#include "tool/parse/image.h"

#include "tool/parse/errors.h"

#include <string.h>

typedef enum Shape {
    SHAPE_TEXT,
    SHAPE_PLACE,
    SHAPE_SOURCE,
    SHAPE_TYPE,
    SHAPE_MEMBER,
    SHAPE_SYMBOL,
    SHAPE_NODE,
    SHAPE_FUNCTION,
    SHAPE_ERROR,
} Shape;

/* Whoever adds a pointer to one of these must add it to `write_fields`. */
G_STATIC_ASSERT(sizeof(void *) != 8 ||
                (sizeof(Node) == 96 && sizeof(Symbol) == 104 && sizeof(Type) == 88 &&
                 sizeof(Function) == 88 && sizeof(Source) == 64));

typedef struct Root {
    GPtrArray *sources, *functions, *globals, *errors;
    GPtrArray *names, *places, *macros;
    size_t marks, mark_count, lists, list_count;
} Root;

typedef struct List {
    uint32_t field, elements, count;
    uint32_t element_size; /* 0 for a GPtrArray */
} List;

typedef struct Pending {
    Shape shape;
    const void *object;
    uint32_t at;
} Pending;

/* GLib's arrays take a call and several checks for each of an image's millions of additions. */
typedef struct Buffer {
    guint8 *data;
    size_t size, room;
} Buffer;

typedef struct Copied {
    const void *object;
    uint32_t at;
} Copied;

enum {
    RECENT_COUNT = 1024,
    FIRST_ROOM = 1 << 16,
    FIRST_IMAGE_ROOM = 24 << 20,
    MARK_BITS = 8 * sizeof(gulong)
};

/* As the `position` of a node, says that it is copied, and that `name_offset` tells where to. */
#define FORWARDED UINT32_MAX

typedef struct Writer {
    Buffer bytes, pending;
    Buffer marks;        /* gulong: a bit for each word of `bytes`, set if that is a pointer */
    GHashTable *offsets; /* of all but nodes, which are too many */
    Copied recent[RECENT_COUNT];
    GArray *lists;
    bool for_analysis;
} Writer;

static void *extend(Buffer *self, size_t size)
{
    if (!self->data || self->size + size > self->room) {
        self->room = MAX(2 * (self->size + size), FIRST_ROOM);
        self->data = g_realloc(self->data, self->room);
    }
    self->size += size;
    return self->data + self->size - size;
}

static uint32_t append(Writer *self, const void *data, size_t size)
{
    size_t at = self->bytes.size, padded = size + -size % sizeof(int64_t);
    if (padded > UINT32_MAX - at)
        g_error("a parsed file takes over 4 GiB");
    if (size) {
        guint8 *copy = extend(&self->bytes, padded);
        memset(copy + padded - sizeof(int64_t), 0, sizeof(int64_t));
        memcpy(copy, data, size);
    }
    return (uint32_t)at;
}

static void set_pointer(Writer *self, size_t field, uintptr_t target)
{
    memcpy(self->bytes.data + field, &target, sizeof target);
    if (!target)
        return;
    size_t word = field / sizeof target;
    while (self->marks.size / sizeof(gulong) <= word / MARK_BITS)
        *(gulong *)extend(&self->marks, sizeof(gulong)) = 0;
    ((gulong *)(void *)self->marks.data)[word / MARK_BITS] |= 1UL << word % MARK_BITS;
}

static uint32_t copy_object(Writer *self, const void *object, Shape shape)
{
    static const size_t sizes[] = {0,
                                   sizeof(Place),
                                   sizeof(Source),
                                   sizeof(Type),
                                   sizeof(TypeMember),
                                   sizeof(Symbol),
                                   sizeof(Node),
                                   sizeof(Function),
                                   sizeof(ParseError)};
    uint32_t at = append(self, object, shape == SHAPE_TEXT ? strlen(object) + 1 : sizes[shape]);
    if (shape != SHAPE_TEXT)
        *(Pending *)extend(&self->pending, sizeof(Pending)) = (Pending){shape, object, at};
    return at;
}

static uint32_t offset_of_node(Writer *self, Node *node)
{
    if (node->position != FORWARDED) {
        node->name_offset = copy_object(self, node, SHAPE_NODE);
        node->position = FORWARDED;
    }
    return node->name_offset;
}

static uint32_t offset_of(Writer *self, const void *object, Shape shape)
{
    Copied *recent = &self->recent[(uintptr_t)object / (2 * sizeof object) % RECENT_COUNT];
    if (recent->object == object)
        return recent->at;
    uint32_t at = GPOINTER_TO_UINT(g_hash_table_lookup(self->offsets, object));
    if (!at) {
        at = copy_object(self, object, shape);
        g_hash_table_insert(self->offsets, (void *)object, GUINT_TO_POINTER(at));
    }
    *recent = (Copied){object, at};
    return at;
}

static void link_to(Writer *self, size_t field, const void *object, Shape shape)
{
    if (object)
        set_pointer(self, field,
                    shape == SHAPE_NODE ? offset_of_node(self, (Node *)object)
                                        : offset_of(self, object, shape));
}

static uint32_t write_run(Writer *self, void *const *objects, size_t count, Shape shape)
{
    uint32_t at = append(self, objects, count * sizeof *objects);
    size_t low = self->pending.size / sizeof(Pending);
    for (size_t i = 0; i < count; i++)
        link_to(self, at + i * sizeof *objects, objects[i], shape);
    /* The first comes off the stack first, so that a tree lies in the order in which it is walked.
     */
    Pending *stack = (void *)self->pending.data;
    for (size_t high = self->pending.size / sizeof(Pending); low + 1 < high; low++, high--) {
        Pending first = stack[low];
        stack[low] = stack[high - 1];
        stack[high - 1] = first;
    }
    return at;
}

static void link_list(Writer *self, size_t field, const GPtrArray *list, Shape shape)
{
    if (!list)
        return;
    List written = {(uint32_t)field, write_run(self, list->pdata, list->len, shape), list->len, 0};
    g_array_append_val(self->lists, written);
}

static uint32_t link_array(Writer *self, size_t field, GArray *array)
{
    guint size = g_array_get_element_size(array);
    List written = {(uint32_t)field, append(self, array->data, (size_t)size * array->len),
                    array->len, size};
    g_array_append_val(self->lists, written);
    return written.elements;
}

#define AT(Struct, field) (object.at + offsetof(Struct, field))
#define LINK(Struct, field, shape)                                                                 \
    link_to(self, AT(Struct, field), ((const Struct *)object.object)->field, shape)
#define LINK_LIST(Struct, field, shape)                                                            \
    link_list(self, AT(Struct, field), ((const Struct *)object.object)->field, shape)

static void write_source(Writer *self, Pending object)
{
    const Source *source = object.object;
    bool has_text = !self->for_analysis || !source->is_system;
    uint32_t length = has_text ? source->length : 0;
    set_pointer(self, AT(Source, text), append(self, has_text ? source->text : "", length + 1));
    memcpy(self->bytes.data + AT(Source, length), &length, sizeof length);
    LINK(Source, path, SHAPE_TEXT);
    LINK(Source, included_at.source, SHAPE_SOURCE);
    link_array(self, AT(Source, skipped), source->skipped);
    link_array(self, AT(Source, line_starts), source->line_starts);
    uint32_t first = link_array(self, AT(Source, invocations), source->invocations);
    for (guint i = 0; i < source->invocations->len; i++)
        link_to(self, first + i * sizeof(Invocation) + offsetof(Invocation, definition.source),
                g_array_index(source->invocations, Invocation, i).definition.source, SHAPE_SOURCE);
}

static void write_fields(Writer *self, Pending object)
{
    const Node *node = object.object;
    switch (object.shape) {
    case SHAPE_TEXT:
        break;
    case SHAPE_PLACE:
        LINK(Place, source, SHAPE_SOURCE);
        break;
    case SHAPE_SOURCE:
        write_source(self, object);
        break;
    case SHAPE_TYPE:
        LINK(Type, identity, SHAPE_TEXT);
        LINK(Type, declarator.before, SHAPE_TEXT);
        LINK(Type, declarator.after, SHAPE_TEXT);
        LINK(Type, target, SHAPE_TYPE);
        LINK_LIST(Type, members, SHAPE_MEMBER);
        break;
    case SHAPE_MEMBER:
        LINK(TypeMember, name, SHAPE_TEXT);
        LINK(TypeMember, type, SHAPE_TYPE);
        break;
    case SHAPE_SYMBOL:
        LINK(Symbol, name, SHAPE_TEXT);
        LINK(Symbol, type, SHAPE_TYPE);
        LINK(Symbol, place.source, SHAPE_SOURCE);
        LINK(Symbol, cleanup, SHAPE_SYMBOL);
        LINK(Symbol, record, SHAPE_TEXT);
        LINK(Symbol, declaration, SHAPE_NODE);
        LINK(Symbol, initializer, SHAPE_NODE);
        LINK(Symbol, definition, SHAPE_FUNCTION);
        break;
    case SHAPE_NODE:
        LINK(Node, name, SHAPE_TEXT);
        LINK(Node, symbol, SHAPE_SYMBOL);
        LINK(Node, type, SHAPE_TYPE);
        LINK(Node, converted, SHAPE_TYPE);
        LINK(Node, parent, SHAPE_NODE);
        set_pointer(self, AT(Node, children),
                    node->count
                        ? write_run(self, (void *const *)node->children, node->count, SHAPE_NODE)
                        : 0);
        break;
    case SHAPE_FUNCTION:
        LINK(Function, name, SHAPE_TEXT);
        LINK(Function, symbol, SHAPE_SYMBOL);
        LINK(Function, source, SHAPE_SOURCE);
        LINK(Function, result, SHAPE_TYPE);
        LINK(Function, body, SHAPE_NODE);
        LINK_LIST(Function, variables, SHAPE_SYMBOL);
        LINK_LIST(Function, type_operands, SHAPE_NODE);
        break;
    case SHAPE_ERROR:
        LINK(ParseError, path, SHAPE_TEXT);
        LINK(ParseError, message, SHAPE_TEXT);
        LINK(ParseError, rendered, SHAPE_TEXT);
        break;
    }
}

static void write_names(Writer *self, const Unit *unit, Arena *arena)
{
    GPtrArray *names = arena_list(arena), *places = arena_list(arena), *macros = arena_list(arena);
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, unit->names);
    for (void *name, *place;
         !self->for_analysis && g_hash_table_iter_next(&entries, &name, &place);) {
        g_ptr_array_add(names, name);
        g_ptr_array_add(places, place);
        if (g_hash_table_contains(unit->macros, name))
            g_ptr_array_add(macros, name);
    }
    link_list(self, offsetof(Root, names), names, SHAPE_TEXT);
    link_list(self, offsetof(Root, places), places, SHAPE_PLACE);
    link_list(self, offsetof(Root, macros), macros, SHAPE_TEXT);
}

GByteArray *image_write(Parsed parsed, bool for_analysis)
{
    g_autoptr(Arena) arena = arena_new();
    Writer self = {.offsets = arena_map_by_address(arena),
                   .lists = arena_array(arena, sizeof(List)),
                   .for_analysis = for_analysis};
    /* Room that is not touched costs nothing, while growing costs a copy. */
    self.bytes = (Buffer){g_malloc(FIRST_IMAGE_ROOM), 0, FIRST_IMAGE_ROOM};
    append(&self, &(Root){0}, sizeof(Root));
    link_list(&self, offsetof(Root, sources), parsed.unit->sources, SHAPE_SOURCE);
    link_list(&self, offsetof(Root, functions), parsed.unit->functions, SHAPE_FUNCTION);
    link_list(&self, offsetof(Root, globals), parsed.unit->globals, SHAPE_SYMBOL);
    link_list(&self, offsetof(Root, errors), parsed.errors, SHAPE_ERROR);
    write_names(&self, parsed.unit, arena);
    while (self.pending.size) {
        self.pending.size -= sizeof(Pending);
        write_fields(&self, *(Pending *)(void *)(self.pending.data + self.pending.size));
    }

    size_t marks = append(&self, self.marks.data, self.marks.size);
    size_t lists = append(&self, self.lists->data, self.lists->len * sizeof(List));
    *(Root *)(void *)self.bytes.data = (Root){.marks = marks,
                                              .mark_count = self.marks.size / sizeof(gulong),
                                              .lists = lists,
                                              .list_count = self.lists->len};
    g_free(self.pending.data);
    g_free(self.marks.data);
    return g_byte_array_new_take(self.bytes.data, self.bytes.size);
}

static void *rebuild(Arena *arena, const char *image, List list)
{
    if (list.element_size)
        return g_array_append_vals(arena_array(arena, list.element_size), image + list.elements,
                                   list.count);
    GPtrArray *objects = arena_list(arena);
    g_ptr_array_set_size(objects, (gint)list.count);
    if (list.count)
        memcpy((void *)objects->pdata, image + list.elements, list.count * sizeof(void *));
    return objects;
}

Parsed image_read(char *image, void *memory, const Job *job)
{
    Unit *unit = parsed_new(job).unit;
    arena_adopt(unit->arena, memory, g_free);
    const Root *root = (void *)image;
    const gulong *marks = (void *)(image + root->marks);
    for (size_t i = 0; i < root->mark_count; i++) {
        for (gulong rest = marks[i]; rest; rest &= rest - 1) {
            void *field = image + (i * MARK_BITS + (size_t)__builtin_ctzl(rest)) * sizeof field;
            *(char **)field = image + *(uintptr_t *)field;
        }
    }
    const List *lists = (void *)(image + root->lists);
    for (size_t i = 0; i < root->list_count; i++)
        *(void **)(void *)(image + lists[i].field) = rebuild(unit->arena, image, lists[i]);

    unit->is_typed = true;
    unit->sources = root->sources;
    unit->functions = root->functions;
    unit->globals = root->globals;
    FOR_EACH (Function, function, unit->functions)
        function->unit = unit;
    for (guint i = 0; i < root->names->len; i++)
        g_hash_table_insert(unit->names, root->names->pdata[i], root->places->pdata[i]);
    FOR_EACH (char, name, root->macros)
        g_hash_table_add(unit->macros, name);
    return (Parsed){unit, root->errors};
}
