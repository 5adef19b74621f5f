/* Locals are followed unless their address is taken. Of memory, the counter is followed per object,
 * fields that the cycle never writes are atoms, and all else is unknown. The value of a struct, and
 * of an lvalue that is about to be stored to, is the address of the object. */
#include "tool/verdict/interpreter.h"

#include "tool/verdict/syntax.h"

enum { LONGEST_FIELD_CHAIN = 6 };

static Form unknown(void)
{
    return form_between(ANY_NUMBER);
}

static const Atom *address_atom(const Frame *self, AtomKind kind, const Atom *base, Entity entity)
{
    return atoms_get(self->session->analysis->atoms, (Atom){.kind = kind,
                                                            .base = base,
                                                            .entity = entity,
                                                            .name = "",
                                                            .range = {1, INFINITY},
                                                            .is_pointer = true});
}

static Entity entity_of(const Frame *self, const Node *lvalue)
{
    return program_entity(self->session->analysis->program, self->function->unit, lvalue);
}

static bool is_counter(const Frame *self, Entity entity)
{
    const Counter *counter = self->session->analysis->counter;
    return counter && counter->entity == entity;
}

bool storage_is_record(const Profile *profile, const Symbol *variable)
{
    return variable->type->kind == TYPE_RECORD || profile_uses(profile, variable, USE_AS_RECORD);
}

static bool is_followed(const Frame *self, const Symbol *variable)
{
    /* Loop indexes would only crowd out the states that matter. */
    unsigned obstacles = USE_ADDRESS | (variable->kind == SYMBOL_PARAMETER ? 0 : USE_STEP_IN_LOOP);
    return !profile_uses(self->profile, variable, obstacles) &&
           variable->type->kind != TYPE_ARRAY && !storage_is_record(self->profile, variable);
}

/* A parameter that is never assigned needs no slot. */
static bool is_fixed(const Frame *self, const Symbol *variable)
{
    return !self->caller && variable->kind == SYMBOL_PARAMETER &&
           !profile_uses(self->profile, variable, USE_WRITE);
}

static Form parameter_form(const Frame *self, const Symbol *parameter)
{
    return form_of(atoms_parameter(self->session->analysis->atoms, parameter));
}

void storage_set_variable(const Frame *self, State *state, const Symbol *variable, Form value)
{
    Interval range = range_of_type(variable->type);
    value = convert(state, value, variable->type, range);
    if (!is_followed(self, variable) || (value.count == 0 && interval_covers(value.rest, range)))
        state_forget(state, variable);
    else
        state_set(state, (Slot){variable, SLOT_VARIABLE, self->level, value});
}

static Form read_variable(const Frame *self, const State *state, const Symbol *variable)
{
    if (is_fixed(self, variable) && is_followed(self, variable))
        return parameter_form(self, variable);
    const Form *value = state_find(state, variable);
    return value ? *value : form_between(range_of_type(variable->type));
}

/* Until the function's own object is known, a nameless one stands in for the caller's. */
static const Atom *own_object(const Frame *self)
{
    const Atom *home = self->session->effect.home;
    return home ? home : address_atom(self, ATOM_PART, NULL, NULL);
}

static void set_counter(State *state, const Atom *object, Form value)
{
    state_set(state, (Slot){object, SLOT_MEMORY, 0, value});
}

void storage_enter(const Frame *self, State *state)
{
    for (uint32_t i = 0; i < self->function->parameter_count; i++) {
        const Symbol *parameter = self->function->variables->pdata[i];
        if (!is_fixed(self, parameter))
            storage_set_variable(self, state, parameter, parameter_form(self, parameter));
    }
    const Atom *counter = self->session->analysis->counter_atom;
    if (counter)
        set_counter(state, own_object(self), form_of(counter));
}

/* The first object of the caller's whose counter is used becomes the function's own. */
static void adopt(const Frame *self, const Atom *object)
{
    Session *session = self->session;
    if (!session->effect.home && object && atom_root(object)->kind != ATOM_LOCAL) {
        session->effect.home = object;
        session->fuel = 0;
    }
}

Form storage_read(const Frame *self, const State *state, const Atom *object)
{
    adopt(self, object);
    const Form *value = object ? state_find(state, object) : NULL;
    return value ? *value : form_between(self->session->analysis->counter_atom->range);
}

Form storage_own_counter(const Frame *self, const State *state)
{
    const Form *value = state_find(state, own_object(self));
    return value ? *value : unknown();
}

/* The variable that an object is, or is part of. NULL if it lies behind a pointer. */
static const Atom *variable_of(const Atom *object)
{
    while (object->kind == ATOM_PART && object->base)
        object = object->base;
    return object->kind == ATOM_LOCAL || object->kind == ATOM_GLOBAL ? object : NULL;
}

static bool may_alias(const Frame *self, const Atom *object, const Atom *other)
{
    if (!object || object == other)
        return true;
    const Atom *first = variable_of(object), *second = variable_of(other);
    if (first && second)
        return first == second;
    const Atom *variable = first ? first : second;
    if (variable && variable->kind == ATOM_LOCAL)
        return false;
    /* Two pointers to plain integers are taken to be two integers. */
    const Node *sample = self->session->analysis->counter->sample;
    return sample->kind != NODE_UNARY || !other->entity;
}

static void forget_aliases(const Frame *self, State *state, const Atom *object)
{
    for (unsigned i = state->count; i-- > 0;)
        if (state->slots[i].kind == SLOT_MEMORY && may_alias(self, object, state->slots[i].key))
            state_forget(state, state->slots[i].key);
}

static Form write_counter(const Frame *self, State *state, const Atom *object, Form value)
{
    const Analysis *analysis = self->session->analysis;
    Interval range = analysis->counter_atom->range;
    adopt(self, object);
    value = convert(state, value, analysis->counter->sample->type, range);
    /* Callees may have used up any amount, so an unsigned counter can wrap here. */
    if (range.low == 0 && isinf(value.rest.low))
        value = form_between(range);
    forget_aliases(self, state, object);
    if (object)
        set_counter(state, object, value);
    return value;
}

void storage_add(const Frame *self, State *state, const Atom *object, Interval change)
{
    adopt(self, object);
    Interval perhaps = interval_hull(change, (Interval){0, 0});
    for (unsigned i = state->count; i-- > 0;) {
        Slot slot = state->slots[i];
        if (slot.kind != SLOT_MEMORY || !may_alias(self, object, slot.key))
            continue;
        Form added = form_between(slot.key == object ? change : perhaps);
        set_counter(state, slot.key, form_add(slot.value, 1, added));
    }
}

static bool holds_counter(const Frame *self, const Type *type)
{
    const Analysis *analysis = self->session->analysis;
    if (!type || type->kind == TYPE_UNKNOWN)
        return false;
    Entity whole = program_type_entity(analysis->program, type->identity);
    return whole == analysis->counter->entity ||
           g_ptr_array_find(analysis->counter->records, whole, NULL);
}

static bool lies_within(const Atom *object, const Atom *outer)
{
    while (object && object != outer)
        object = object->base;
    return object != NULL;
}

void storage_forget_flags(State *state, Entity entity)
{
    for (unsigned i = state->count; i-- > 0;) {
        const Slot *slot = &state->slots[i];
        if (slot->kind == SLOT_FLAG && (!entity || ((const Atom *)slot->key)->entity == entity))
            state_forget(state, slot->key);
    }
}

/* A guard may only set `parser->error`, and leave it to a later test to return. */
static void write_flag(const Frame *self, State *state, const Node *target, const Atom *object,
                       Form value)
{
    Entity entity = entity_of(self, target);
    bool is_alone = target->symbol && !target->symbol->is_union_member;
    storage_forget_flags(state, is_alone ? entity : NULL);
    if (!object || value.count || interval_covers(value.rest, (Interval){0, 0}) ||
        target->type->is_volatile ||
        reach_changes(self->session->analysis->reach, entity, USE_ADDRESS))
        return;
    Interval range = target->symbol ? range_of_symbol(target->symbol) : ANY_NUMBER;
    state_set(state, (Slot){address_atom(self, ATOM_PART, object, entity), SLOT_FLAG, 0,
                            convert(state, value, target->type, range)});
}

void storage_overwrite(const Frame *self, State *state, const Atom *object, const Type *type)
{
    storage_forget_flags(state, NULL);
    if (!self->session->analysis->counter)
        return;
    if (holds_counter(self, type))
        forget_aliases(self, state, object);
    for (unsigned i = state->count; i-- > 0;)
        if (state->slots[i].kind == SLOT_MEMORY && lies_within(state->slots[i].key, object))
            state_forget(state, state->slots[i].key);
}

static bool is_stable(const Frame *self, const Node *lvalue, Entity entity)
{
    const Analysis *analysis = self->session->analysis;
    const Symbol *symbol = lvalue->symbol;
    if (lvalue->type->is_volatile || lvalue->type->kind == TYPE_FLOATING ||
        reach_changes(analysis->reach, entity, USE_WRITE | USE_ADDRESS))
        return false;
    if (lvalue->kind != NODE_MEMBER || !symbol || !symbol->record)
        return true;
    Entity record = program_type_entity(analysis->program, symbol->record);
    return !symbol->is_union_member && !reach_changes(analysis->reach, record, USE_WRITE);
}

static bool is_usable_base(const Atom *object)
{
    unsigned length = 0;
    for (const Atom *link = object; link; link = link->base)
        length++;
    return object && length < LONGEST_FIELD_CHAIN;
}

static Form load(const Frame *self, const State *state, const Node *lvalue, const Atom *object,
                 Entity entity)
{
    const Form *flag =
        object ? state_find(state, address_atom(self, ATOM_PART, object, entity)) : NULL;
    if (flag)
        return *flag;
    bool is_field = lvalue->kind == NODE_MEMBER;
    if ((is_field && (!is_usable_base(object) || atom_root(object)->kind == ATOM_LOCAL)) ||
        !is_stable(self, lvalue, entity))
        return unknown();
    return form_of(atoms_get(self->session->analysis->atoms,
                             (Atom){.kind = ATOM_LOAD,
                                    .base = is_field ? object : NULL,
                                    .entity = entity,
                                    .name = lvalue->name,
                                    .range = range_of_type(lvalue->type),
                                    .is_pointer = lvalue->type->kind == TYPE_POINTER}));
}

static bool stands_for_address(const Node *lvalue)
{
    TypeKind kind = lvalue->type->kind;
    return kind == TYPE_RECORD || kind == TYPE_ARRAY || syntax_is_addressed(lvalue) ||
           syntax_is_before_dot(lvalue);
}

static Form local_object(const Frame *self, const Symbol *variable)
{
    bool is_own_copy = !self->caller && variable->kind == SYMBOL_PARAMETER &&
                       storage_is_record(self->profile, variable);
    return is_own_copy ? parameter_form(self, variable)
                       : form_of(address_atom(self, ATOM_LOCAL, NULL, variable));
}

static Form read_name(const Frame *self, const State *state, const Node *node)
{
    const Symbol *symbol = node->symbol;
    double constant;
    if (!syntax_is_addressed(node) && syntax_constant(node, &constant))
        return form_constant(constant);
    if (symbol_is_local(symbol))
        return stands_for_address(node) || storage_is_record(self->profile, symbol)
                   ? local_object(self, symbol)
                   : read_variable(self, state, symbol);
    if (symbol && symbol->kind == SYMBOL_FUNCTION)
        return form_between((Interval){1, INFINITY});
    Entity entity = entity_of(self, node);
    if (!entity && symbol && symbol->kind == SYMBOL_ENUMERATOR)
        entity = symbol;
    if (!entity)
        return unknown();
    const Atom *address = address_atom(self, ATOM_GLOBAL, NULL, entity);
    if (stands_for_address(node) || syntax_is_target(node))
        return form_of(address);
    return is_counter(self, entity) ? storage_read(self, state, address)
                                    : load(self, state, node, address, entity);
}

/* A field, `*p` or `p[i]`. */
static Form read_through(const Frame *self, State *state, const Node *node)
{
    Form pointer = take_value(state, node->children[0]);
    const Atom *object = form_atom(&pointer);
    Entity entity = entity_of(self, node);
    if (node->kind == NODE_SUBSCRIPT) {
        take_value(state, node->children[1]);
        return syntax_is_target(node) && !stands_for_address(node) ? pointer : unknown();
    }
    if (node->kind == NODE_MEMBER && stands_for_address(node))
        return is_usable_base(object) ? form_of(address_atom(self, ATOM_PART, object, entity))
                                      : unknown();
    if (stands_for_address(node) || syntax_is_target(node))
        return pointer;
    if (is_counter(self, entity))
        return storage_read(self, state, object);
    return node->kind == NODE_MEMBER ? load(self, state, node, object, entity) : unknown();
}

void run_lvalue(const Frame *self, State *state, const Node *node)
{
    Form value =
        node->kind == NODE_NAME ? read_name(self, state, node) : read_through(self, state, node);
    give_value(self, state, node, value);
}

/* `source` is the address of the struct that `object` becomes a copy of. */
static void copy_record(const Frame *self, State *state, const Atom *object, const Type *type,
                        Form source)
{
    const Counter *counter = self->session->analysis->counter;
    bool is_owner = counter && counter->records->len && type->kind == TYPE_RECORD &&
                    counter->records->pdata[0] ==
                        program_type_entity(self->session->analysis->program, type->identity);
    Form value = is_owner ? storage_read(self, state, form_atom(&source)) : unknown();
    storage_overwrite(self, state, object, type);
    if (is_owner && object)
        set_counter(state, object, value);
}

static Form stored_value(const Frame *self, const State *state, const Node *store, Form old,
                         Form given)
{
    if (store->kind == NODE_ASSIGNMENT)
        return store->op == OP_NONE ? given : compute(self, state, store->op, old, given);
    return form_shift(old,
                      store->op == OP_PRE_INCREMENT || store->op == OP_POST_INCREMENT ? 1 : -1);
}

void run_store(const Frame *self, State *state, const Node *node)
{
    const Node *target = node_unwrap(node->children[0]);
    Form address = take_value(state, node->children[0]);
    Form given = node->count > 1 ? take_value(state, node->children[1]) : unknown();
    const Atom *object = form_atom(&address);
    bool is_local = target->kind == NODE_NAME && symbol_is_local(target->symbol);
    bool is_plain = node->kind == NODE_ASSIGNMENT && node->op == OP_NONE;
    Form old = unknown(), stored = unknown();
    if (target->type->kind == TYPE_RECORD ||
        (is_local && storage_is_record(self->profile, target->symbol))) {
        copy_record(self, state, object, target->type, given);
    } else if (is_local) {
        old = read_variable(self, state, target->symbol);
        storage_set_variable(self, state, target->symbol,
                             stored_value(self, state, node, old, given));
        stored = read_variable(self, state, target->symbol);
    } else if (target->kind != NODE_SUBSCRIPT && is_counter(self, entity_of(self, target))) {
        old = is_plain ? old : storage_read(self, state, object);
        stored = write_counter(self, state, object, stored_value(self, state, node, old, given));
    } else if (target->kind == NODE_MEMBER || target->kind == NODE_NAME) {
        write_flag(self, state, target, object, is_plain ? given : unknown());
    } else if (object) {
        storage_overwrite(self, state, object, NULL);
    }
    bool is_postfix = node->op == OP_POST_INCREMENT || node->op == OP_POST_DECREMENT;
    give_value(self, state, node, is_postfix ? old : stored);
}

/* The element of an initializer list that sets the counter, or NULL. */
static const Node *counter_element(const Frame *self, const Node *list)
{
    const Node *found = NULL;
    Linker *linker = self->session->analysis->program->graph->linker;
    FOR_EACH_CHILD (element, list)
        if (is_counter(self, linker_field(linker, self->function->unit, element)))
            found = element;
    return found;
}

void run_declaration(const Frame *self, State *state, const Node *node)
{
    const Symbol *variable = node->symbol;
    const Node *initializer = node_child(node, 0);
    Form value = initializer ? take_value(state, initializer) : unknown();
    if (!symbol_is_local(variable))
        return;
    if (!storage_is_record(self->profile, variable)) {
        storage_set_variable(self, state, variable, value);
        return;
    }
    const Atom *object = address_atom(self, ATOM_LOCAL, NULL, variable);
    copy_record(self, state, object, variable->type, value);
    if (!initializer || initializer->kind != NODE_INITIALIZER_LIST)
        return;
    const Node *element = counter_element(self, initializer);
    if (element)
        write_counter(self, state, object, take_value(state, element));
    FOR_EACH_CHILD (other, initializer)
        take_value(state, other);
}
