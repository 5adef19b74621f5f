#include "tool/verdict/component.h"

GPtrArray *components_of(Analysis *analysis, const GPtrArray *functions,
                         const GPtrArray *transitions)
{
    Arena *arena = analysis->arena;
    GPtrArray *components = arena_list(arena);
    const GPtrArray *cycles = cycles_find(arena, functions, transitions);
    FOR_EACH (Cycle, cycle, cycles) {
        Component *self = ARENA_NEW(arena, Component, 1);
        *self =
            (Component){analysis, arena, cycle->members, cycle->calls, arena_map_by_address(arena)};
        FOR_EACH (Function, member, cycle->members)
            g_hash_table_insert(self->incoming, member, arena_list(arena));
        FOR_EACH (Call, call, cycle->calls)
            g_ptr_array_add(g_hash_table_lookup(self->incoming, call->callee), call);
        g_ptr_array_add(components, self);
    }
    return components;
}

GPtrArray *component_cycles_among(const Component *self, const GPtrArray *transitions)
{
    g_autoptr(Arena) scratch = arena_new();
    GPtrArray *found = arena_list(self->arena);
    const GPtrArray *cycles = cycles_find(scratch, self->members, transitions);
    FOR_EACH (Cycle, cycle, cycles)
        g_ptr_array_extend(found, cycle->calls, NULL, NULL);
    return found;
}

GPtrArray *path_through(Arena *arena, const GPtrArray *calls, const Call *first)
{
    /* A search backwards from the start, which leaves each function its next call on the way. */
    g_autoptr(GHashTable) onward = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(onward, (void *)first->caller, (void *)first);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    do {
        g_ptr_array_set_size(found, 0);
        FOR_EACH (Call, call, calls)
            if (g_hash_table_contains(onward, call->callee) &&
                !g_hash_table_contains(onward, call->caller))
                g_ptr_array_add(found, call);
        for (guint i = found->len; i-- > 0;)
            g_hash_table_insert(onward, (void *)((Call *)found->pdata[i])->caller, found->pdata[i]);
    } while (found->len && !g_hash_table_contains(onward, first->callee));

    GPtrArray *path = arena_list(arena);
    const Call *call = first;
    do {
        g_ptr_array_add(path, (void *)call);
        call = g_hash_table_lookup(onward, call->callee);
    } while (call && call != first);
    return path;
}

/* The inputs in `form`, each with a factor of 1 or -1; no terms if there is no such sum. */
static Form unit_inputs(Form form)
{
    for (unsigned i = form.count; i-- > 0;) {
        const Term *term = &form.terms[i];
        if (term->atom->kind > ATOM_COUNTER || fabs(term->factor) != fabs(form.terms[0].factor))
            return form_constant(0);
    }
    return form_terms(form.count ? form_scale(form, 1 / fabs(form.terms[0].factor)) : form);
}

static void assign(Measure *self, GPtrArray *pending, const Function *function, Form form)
{
    Form *kept = ARENA_NEW(self->component->arena, Form, 1);
    *kept = form;
    g_hash_table_insert(self->forms, (void *)function, kept);
    g_ptr_array_add(pending, (void *)function);
}

Measure measure_spread(const Component *component, const Function *function, Form form)
{
    Measure self = {component, arena_map_by_address(component->arena), NULL};
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    assign(&self, pending, function, form);
    FOR_EACH (Function, callee, pending) {
        const GPtrArray *incoming = g_hash_table_lookup(component->incoming, callee);
        FOR_EACH (Transition, transition, incoming) {
            Form given = measure_after(&self, transition);
            bool is_assigned = g_hash_table_contains(self.forms, transition->call.caller);
            Form inputs = unit_inputs(given);
            if (is_assigned ? !form_has_input(&given) : inputs.count != form.count) {
                self.broken = transition;
                return self;
            }
            if (!is_assigned)
                assign(&self, pending, transition->call.caller, inputs);
        }
    }
    return self;
}

Form measure_before(const Measure *self, const Transition *transition)
{
    return *(const Form *)g_hash_table_lookup(self->forms, transition->call.caller);
}

Form measure_after(const Measure *self, const Transition *transition)
{
    const Form *form = g_hash_table_lookup(self->forms, transition->call.callee);
    return analysis_substitute(self->component->analysis, transition->state, *form);
}

bool component_keeps(const Component *self, const Function *function, const Atom *atom)
{
    const Atom *root = atom_root(atom);
    if (root->kind == ATOM_GLOBAL || root->kind == ATOM_LOAD)
        return true;
    if (root->kind != ATOM_PARAMETER || atom->kind == ATOM_REMAINDER)
        return false;
    Measure measure = measure_spread(self, function, form_of(root));
    if (measure.broken)
        return false;
    FOR_EACH (Transition, transition, self->transitions) {
        Form change =
            form_add(measure_after(&measure, transition), -1, measure_before(&measure, transition));
        if (!form_is_constant(&change) || change.rest.low != 0)
            return false;
    }
    return true;
}

bool component_walks_data(const Component *self)
{
    FOR_EACH (Transition, transition, self->transitions) {
        const Function *callee = transition->call.callee;
        for (uint32_t i = 0; i < callee->parameter_count; i++) {
            const Atom *parameter =
                atoms_parameter(self->analysis->atoms, callee->variables->pdata[i]);
            const Form *value = state_find(transition->state, parameter);
            if (parameter->is_pointer &&
                (!value || !form_atom(value) || form_atom(value)->kind != ATOM_PARAMETER))
                return true;
        }
    }
    return false;
}
