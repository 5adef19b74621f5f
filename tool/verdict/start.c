/* A parameter starts at the calls that enter the component, seen through a few wrappers. A counter
 * in memory starts at the plain assignments to it anywhere in the program. */
#include "tool/verdict/start.h"

#include "tool/verdict/names.h"
#include "tool/verdict/syntax.h"

enum { WRAPPER_MAX_DEPTH = 3, MOST_CALLERS = 200 };

static void add_numbers(Start *self, Interval numbers)
{
    self->numbers = self->has_number ? interval_hull(self->numbers, numbers) : numbers;
    self->has_number = true;
}

static bool is_setting(const Node *value, bool is_typed)
{
    value = syntax_uncast(value);
    double constant;
    if (value->kind == NODE_BINARY && syntax_constant(value->children[1], &constant))
        value = syntax_uncast(value->children[0]);
    if (value->kind != NODE_NAME && value->kind != NODE_MEMBER)
        return false;
    if (symbol_is_local(value->symbol))
        return value->symbol->kind == SYMBOL_PARAMETER && name_is_allowance(value->name);
    return name_is_limit(value->name) || (!is_typed && name_is_macro(value->name));
}

static uint32_t position_of(const Function *function, const Symbol *parameter)
{
    guint index = 0;
    g_ptr_array_find(function->variables, parameter, &index);
    return index;
}

static void add_entry(Start *self, Analysis *analysis, const Transition *entry,
                      const Symbol *parameter, double offset, unsigned depth);

static void add_callers(Start *self, const Analysis *outer, const Function *wrapper,
                        const Symbol *parameter, double offset, unsigned depth)
{
    Cycle alone = {arena_list(outer->arena), NULL};
    g_ptr_array_add(alone.members, (void *)wrapper);
    Analysis *analysis = analysis_run(outer->arena, outer->reach, &alone, NULL);
    Calls calls = program_calls_to(outer->program, wrapper);
    self->is_open |= wrapper->symbol->is_external;
    self->is_unknown |= calls.begin == calls.end || calls.end - calls.begin > MOST_CALLERS ||
                        omissions_has(outer->reach->doubts, wrapper, OMITS_CALLERS);
    FOR_EACH_CALL(call, calls)
    if (!self->is_unknown)
        FOR_EACH (Transition, entry, analysis_trace(analysis, call->caller)->transitions)
            if (entry->original == call)
                add_entry(self, analysis, entry, parameter, offset, depth);
}

static void add_entry(Start *self, Analysis *analysis, const Transition *entry,
                      const Symbol *parameter, double offset, unsigned depth)
{
    const Call *call = entry->original;
    Form value = analysis_substitute(analysis, entry->state,
                                     form_of(atoms_parameter(analysis->atoms, parameter)));
    Interval numbers = transition_bound(entry, form_shift(value, offset));
    const Node *argument = call->node->kind == NODE_CALL && !call->is_opaque
                               ? node_child(call->node, position_of(call->callee, parameter) + 1)
                               : NULL;
    Form terms = form_terms(value);
    const Atom *own = form_is_exact(&value) ? form_atom(&terms) : NULL;
    if (isfinite(numbers.low) && isfinite(numbers.high))
        add_numbers(self, numbers);
    else if (argument && is_setting(argument, call->caller->unit->is_typed))
        self->is_configured = true;
    else if (own && own->kind == ATOM_PARAMETER && depth < WRAPPER_MAX_DEPTH)
        add_callers(self, analysis, call->caller, own->entity, offset + value.rest.low, depth + 1);
    else
        self->is_unknown = true;
}

/* Whether a transition outside the component leaves the measure as it is. */
static bool carries_on(const Measure *measure, const Transition *transition)
{
    if (!g_hash_table_contains(measure->forms, transition->call.caller))
        return false;
    Form change =
        form_add(measure_after(measure, transition), -1, measure_before(measure, transition));
    Interval step = transition_bound(transition, change);
    return step.low == 0 && step.high == 0;
}

static Start start_of_parameter(const Measure *measure)
{
    const Component *component = measure->component;
    Analysis *analysis = component->analysis;
    g_autoptr(GHashTable) inside = g_hash_table_new(NULL, NULL);
    FOR_EACH (Transition, transition, component->transitions)
        g_hash_table_add(inside, transition);
    Start self = {0};
    FOR_EACH (Function, member, component->members) {
        const Form *form = g_hash_table_lookup(measure->forms, member);
        self.is_open |= member->symbol->is_external;
        self.is_unknown |= omissions_has(analysis->reach->doubts, member, OMITS_CALLERS);
        FOR_EACH_CALL(call, program_calls_to(analysis->program, member))
        {
            if (self.is_unknown)
                return self;
            FOR_EACH (Transition, entry, analysis_trace(analysis, call->caller)->transitions) {
                if (entry->original != call || g_hash_table_contains(inside, entry) ||
                    carries_on(measure, entry))
                    continue;

                add_entry(&self, analysis, entry, form->terms[0].atom->entity, 0, 0);
            }
        }
    }
    return self;
}

typedef struct Search {
    Start start;
    const Analysis *analysis;
    const char *name;
    const Unit *unit;
} Search;

static bool names_counter(const Search *self, const Node *node)
{
    const char *name = node->kind == NODE_ELEMENT && node->symbol ? node->symbol->name : node->name;
    if (g_strcmp0(name, self->name) != 0)
        return false;
    Program *program = self->analysis->program;
    Entity entity = node->kind == NODE_ELEMENT
                        ? linker_field(program->graph->linker, self->unit, node)
                        : program_entity(program, self->unit, node);
    return entity == self->analysis->counter->entity;
}

/* Whether `value` is the counter itself again: stepped, copied, or saved in a local before. */
static bool derives_from_counter(const Search *self, const Node *value)
{
    value = syntax_uncast(value);
    if (value->kind == NODE_NAME && symbol_is_local(value->symbol) && value->symbol->declaration)
        value = value->symbol->declaration;
    FOR_EACH_NODE (node, value)
        if (names_counter(self, node))
            return true;
    return false;
}

static void add_value(Search *self, const Node *value)
{
    double constant;
    if (syntax_constant(value, &constant))
        add_numbers(&self->start, (Interval){constant, constant});
    else if (is_setting(value, self->unit->is_typed))
        self->start.is_configured = true;
    else if (!derives_from_counter(self, value))
        self->start.is_unknown = true;
}

static void search_tree(Search *self, const Node *root, bool is_in_reach)
{
    FOR_EACH_NODE (node, root) {
        if (node->kind == NODE_ASSIGNMENT && node->op == OP_NONE &&
            names_counter(self, node_unwrap(node->children[0])))
            add_value(self, node->children[1]);
        else if (node->kind == NODE_ELEMENT && names_counter(self, node))
            add_value(self, node->children[0]);
        else if (!is_in_reach && node_is_store(node) &&
                 names_counter(self, node_unwrap(node->children[0])))
            self->start.is_stepped_elsewhere = true;
    }
}

static void search_unit(Search *self, const Unit *unit)
{
    self->unit = unit;
    FOR_EACH (Function, function, unit->functions)
        search_tree(self, function->body,
                    g_hash_table_contains(self->analysis->reach->functions, function));
    FOR_EACH (Symbol, global, unit->globals)
        search_tree(self, global->initializer, false);
}

static Start start_of_counter(const Analysis *analysis)
{
    const Counter *counter = analysis->counter;
    const Symbol *symbol = counter->sample->symbol;
    Search search = {.analysis = analysis, .name = analysis->counter_atom->name};
    /* The survey does not tell who else stores to it. */
    if (counter->sample->kind == NODE_UNARY || analysis->reach->doubts)
        return (Start){.is_unknown = true};
    const Unit *own = counter->function->unit;
    search_unit(&search, own);
    if (counter->sample->kind == NODE_NAME) {
        const Node *first =
            symbol->declaration ? node_child(symbol->declaration, 0) : symbol->initializer;
        if (first && first->kind != NODE_EMPTY)
            add_value(&search, first);
    }
    g_autoptr(GHashTable) searched = g_hash_table_new(NULL, NULL);
    g_hash_table_add(searched, (void *)own);
    FOR_EACH (Function, function, analysis->program->graph->functions)
        if (analysis->program->is_whole && g_hash_table_add(searched, (void *)function->unit))
            search_unit(&search, function->unit);
    search.start.is_open = !own->is_typed;
    return search.start;
}

bool start_is_reentered(const Measure *measure)
{
    const Component *component = measure->component;
    Analysis *analysis = component->analysis;
    FOR_EACH (Function, member, component->members)
        FOR_EACH_CALL(call, program_calls_to(analysis->program, member))
    if (g_hash_table_contains(analysis->members, call->caller))
        FOR_EACH (Transition, entry, analysis_trace(analysis, call->caller)->transitions)
            if (entry->original == call && !carries_on(measure, entry) &&
                !g_ptr_array_find(component->transitions, entry, NULL))
                return true;
    return false;
}

Start start_of(const Measure *measure)
{
    const Component *component = measure->component;

    bool is_in_memory = true, is_parameter = true;
    FOR_EACH (Function, member, component->members) {
        const Form *form = g_hash_table_lookup(measure->forms, member);
        is_in_memory &= form->terms[0].atom->kind == ATOM_COUNTER;
        is_parameter &= form->terms[0].atom->kind == ATOM_PARAMETER && form_atom(form);
    }
    if (is_parameter)
        return start_of_parameter(measure);
    return is_in_memory ? start_of_counter(component->analysis) : (Start){.is_unknown = true};
}
