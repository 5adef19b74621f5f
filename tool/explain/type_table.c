#include "tool/explain/type_table.h"

#include "tool/explain/recorder/urx_probes.h"

#include <inttypes.h>
#include <string.h>

TypeTable type_table_new(Arena *arena)
{
    static const Type opaque = {.identity = ""};
    TypeTable self = {arena_list(arena), arena_map_by_address(arena)};
    g_ptr_array_add(self.types, (Type *)&opaque);
    return self;
}

unsigned type_table_index(TypeTable *self, const Type *type)
{
    if (!type || type->size == 0)
        return 0;
    if (!g_hash_table_contains(self->indices, type)) {
        g_hash_table_insert(self->indices, (Type *)type, GUINT_TO_POINTER(self->types->len));
        g_ptr_array_add(self->types, (Type *)type);
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->indices, type));
}

static enum urx_kind kind_of(const Type *type)
{
    switch (type->kind) {
    case TYPE_BOOL:
        return URX_BOOL;
    case TYPE_INTEGER:
        if (strcmp(type->identity, "char") == 0)
            return URX_CHARACTER;
        return type->size > sizeof(uint64_t) ? URX_OPAQUE
               : type->is_signed             ? URX_SIGNED
                                             : URX_UNSIGNED;
    case TYPE_FLOATING:
        return strchr(type->identity, '_') ? URX_OPAQUE : URX_FLOATING; /* such as _Float16 */
    case TYPE_POINTER:
        return URX_POINTER;
    case TYPE_ARRAY:
        return URX_ARRAY;
    case TYPE_RECORD:
        return URX_RECORD;
    default:
        return URX_OPAQUE;
    }
}

/* Reading a device's register can be an action. */
static const Type *target_of(const Type *type)
{
    return type->kind == TYPE_POINTER && type->target->is_volatile ? NULL : type->target;
}

void type_table_write(TypeTable *self, GString *out)
{
    g_autoptr(GString) members = g_string_new(NULL);
    unsigned first = 0;
    g_string_append(out, "\nconst struct urx_type urx_types[] = {\n");
    FOR_EACH (const Type, type, self->types) {
        unsigned count = type->members ? type->members->len : 0;
        g_string_append_printf(out, "{%d, %zu, %u, %u, %u},\n", kind_of(type), type->size,
                               type_table_index(self, target_of(type)), first, count);
        first += count;
        FOR_EACH (const TypeMember, member, type->members)
            g_string_append_printf(members, "{\"%s\", (long long)%" PRIu64 "ULL, %u, %u},\n",
                                   member->name, (uint64_t)member->value,
                                   type_table_index(self, member->type), member->bit_width);
    }
    g_string_append_printf(out, "};\nconst struct urx_member urx_members[] = {\n%s{0}};\n",
                           members->str);
}
