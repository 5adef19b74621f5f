#include "rewriters/shortcuts/steps.h"

/* The step of an argument that is something else. */
enum { NO_STEP = G_MININT };

static int step_of(const Node *argument, const Local *parameter)
{
    if (parameter->type->kind != TYPE_INTEGER && parameter->type->kind != TYPE_POINTER)
        return NO_STEP;
    if (piece_local(argument) == parameter)
        return 0;
    if (argument->kind != NODE_BINARY || (argument->op != OP_ADD && argument->op != OP_SUBTRACT) ||
        piece_local(argument->children[0]) != parameter ||
        !type_equals(argument->type, parameter->type) ||
        type_varies(parameter->member, parameter->type))
        return NO_STEP;
    const Node *size = argument->children[1];
    if (size->kind != NODE_CONSTANT || size->begins_in_macro || argument->begins_in_macro ||
        !size->has_value || size->value < 0 || !type_equals(size->type, &INT_TYPE))
        return NO_STEP;
    return (int)(argument->op == OP_ADD ? size->value : -size->value);
}

static int *step_at(const Site *site, uint32_t position)
{
    return &g_array_index(site->steps, int, position);
}

void member_read_steps(Member *self)
{
    FOR_EACH (Site, site, self->sites) {
        site->steps = arena_array(self->draft->arena, sizeof(int));
        for (uint32_t i = 0; i < self->function->parameter_count; i++) {
            const Node *argument = node_child(site->call, i + 1);
            int step = argument ? step_of(argument, member_parameter(self, i)) : NO_STEP;
            g_array_append_val(site->steps, step);
        }
    }
}

/* Whether every call ends with the parameter as it began. */
static bool can_undo(const Member *member, const Local *parameter)
{
    FOR_EACH (const Site, site, member->sites) {
        int step = *step_at(site, parameter->index);
        if (step == NO_STEP || (site->is_tail && step != 0))
            return false;
    }
    FOR_EACH_NODE (node, member->body)
        if ((node_is_store(node) && piece_local(node->children[0]) == parameter) ||
            ((node->kind == NODE_ASM || node->op == OP_REAL || node->kind == NODE_VA_ARG ||
              node->kind == NODE_OTHER || node->kind == NODE_SELECTION) &&
             piece_mentions(node, parameter)))
            return false;
    return !parameter->is_addressed && !parameter->hidden_usage && !parameter->type->is_volatile;
}

void member_choose_steps(Member *self)
{
    const Site *first = self->sites->len > 0 ? self->sites->pdata[0] : NULL;
    for (uint32_t i = 0; first && first->steps && i < self->function->parameter_count; i++) {
        Local *parameter = member_parameter(self, i);
        bool is_undone = parameter->is_saved && can_undo(self, parameter);
        parameter->is_saved &= !is_undone;
        FOR_EACH (const Site, site, self->sites) {
            if (is_undone)
                g_ptr_array_remove(site->saved, parameter);
            else
                *step_at(site, i) = 0;
        }
    }
}

void site_append_undoing(const Site *site, Node *out)
{
    for (uint32_t i = 0; site->steps && i < site->steps->len; i++) {
        const char *name = member_parameter(site->caller, i)->name;
        int step = *step_at(site, i);
        if (step != 0)
            piece_append(out, piece_line(site->caller, "%s = %s %c %d;", name, name,
                                         step < 0 ? '+' : '-', ABS(step)));
    }
}
