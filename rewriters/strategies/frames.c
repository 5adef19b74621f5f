#include "rewriters/strategies/frames.h"

#include "rewriters/lowering/declarator.h"

#include <string.h>

static size_t alignment_of(const Local *local)
{
    return MAX(local->symbol->alignment, local->type->alignment ? local->type->alignment : 8);
}

static int compare_alignments(const void *left, const void *right)
{
    size_t a = alignment_of(*(Local *const *)left), b = alignment_of(*(Local *const *)right);
    return (a > b) - (a < b);
}

static size_t round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static bool is_saved_beside(const Local *local, const char *field)
{
    FOR_EACH (const Site, site, local->member->sites)
        FOR_EACH (const Local, other, site->saved)
            if (g_strcmp0(other->field, field) == 0 && g_ptr_array_find(site->saved, local, NULL))
                return true;
    return false;
}

static bool can_share(const Local *local)
{
    return local->field && local->is_temporary && local->home != HOME_FRAME &&
           type_is_scalar(local->type) && local_branch(local) == local->member->branch;
}

/* By their text, as two typedefs may agree only under these flags. */
static bool are_written_alike(const Local *one, const Local *other)
{
    Declarator a = local_first_declared(one)->declarator,
               b = local_first_declared(other)->declarator;
    return a.before && g_strcmp0(a.before, b.before) == 0 && g_strcmp0(a.after, b.after) == 0;
}

void frame_share_fields(Member *member)
{
    FOR_EACH (Local, local, member->locals) {
        for (uint32_t i = 0; can_share(local) && i < local->index; i++) {
            const Local *other = member->locals->pdata[i];
            if (can_share(other) && are_written_alike(local, other) &&
                !is_saved_beside(local, other->field)) {
                local->field = other->field;
                break;
            }
        }
    }
}

Node *frame_fields(Member *member, const char *head, size_t head_size)
{
    Arena *arena = member->draft->arena;
    GPtrArray *fields = arena_list(arena);
    GHashTable *names = arena_map_by_name(arena);
    FOR_EACH (Local, local, member->locals)
        if (local->field && g_hash_table_add(names, (void *)local->field))
            g_ptr_array_add(fields, local);
    if (!head && fields->len == 0)
        return NULL;
    g_ptr_array_sort(fields, compare_alignments);
    Node *list =
        piece_list(member, NODE_SEQUENCE, head ? piece_line(member, "%s", head) : NULL, NULL);
    size_t size = head_size, alignment = MIN(MAX(head_size, 1), 8);
    FOR_EACH (Local, local, fields) {
        piece_append(list, local_declarations(local, local->field, "", member->branch));
        alignment = MAX(alignment, alignment_of(local));
        size = round_up(size, alignment_of(local)) + (local->type->size ? local->type->size : 8);
    }
    member->frame_size = round_up(size, alignment);
    member->draft->frame_size = MAX(member->draft->frame_size, member->frame_size);
    return list;
}

size_t frame_alignment(const Member *member)
{
    size_t alignment = 16;
    FOR_EACH (const Local, local, member->locals)
        if (local->field)
            alignment = MAX(alignment, alignment_of(local));
    return alignment;
}

const char *frame_field_text(const Member *member, const char *field)
{
    return arena_format(member->draft->arena, "%s->%s%s", member->draft->frame, member->frame_part,
                        field);
}

static void append_copies(const Site *site, Node *out, bool saves)
{
    FOR_EACH (const Local, local, site->saved) {
        if (local->home == HOME_FRAME)
            continue;
        const char *field = frame_field_text(site->caller, local->field);
        Node *copy = piece_copy(site->caller, saves ? field : local->name,
                                saves ? local->name : field, local->type);
        piece_append(out, local_where_declared(local, copy, site->branch));
    }
}

void frame_append_saves(const Site *site, Node *out)
{
    append_copies(site, out, true);
}

void frame_append_restores(const Site *site, Node *out)
{
    append_copies(site, out, false);
}

void frame_append_parameters(Member *member, Node *out)
{
    for (uint32_t i = 0; i < member->function->parameter_count; i++) {
        const Local *parameter = member_parameter(member, i);
        if (parameter->home == HOME_FRAME)
            piece_append(
                out, piece_copy(member, parameter->reference, parameter->name, parameter->type));
    }
}

const char *site_description(const Site *site)
{
    const Member *caller = site->caller;
    Arena *arena = caller->draft->arena;
    return text_quote(
        arena, arena_format(arena, "%s at %s:%u", caller->function->name,
                            strrchr(caller->source->path, '/') + 1,
                            session_line(caller->draft->session, caller->source, site->offset)));
}
