/* Nothing here makes a cycle safe, so syntax is enough. */
#include "tool/verdict/unsafe.h"

#include "tool/verdict/syntax.h"

/* Whether `function` can end the program or jump out, by itself or through its calls. */
static bool may_stop(Program *program, const Function *function, GHashTable *harmless)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    if (g_hash_table_add(harmless, (void *)function))
        g_ptr_array_add(reached, (void *)function);
    bool stops = false;
    for (guint i = 0; i < reached->len && !stops; i++) {
        stops = program_profile(program, reached->pdata[i])->stops;
        FOR_EACH_CALL(call, program_calls_from(program, reached->pdata[i]))
        if (g_hash_table_add(harmless, (void *)call->callee))
            g_ptr_array_add(reached, (void *)call->callee);
    }
    for (guint i = 0; stops && i < reached->len; i++)
        g_hash_table_remove(harmless, reached->pdata[i]);
    return stops;
}

typedef struct Search {
    Program *program;
    GHashTable *endless;  /* the set of members still thought to be */
    GHashTable *harmless; /* the set of functions that need no asking whether they stop */
    GPtrArray *certain;   /* Call: those that end a path */
} Search;

static const Call *certain_call(const Search *self, const Profile *profile, const Node *node)
{
    const GPtrArray *calls = g_hash_table_lookup(profile->sites, node);
    const Call *call = calls && calls->len == 1 ? calls->pdata[0] : NULL;
    return call && !call->is_indirect && !call->is_opaque &&
                   g_hash_table_contains(self->endless, call->callee)
               ? call
               : NULL;
}

static bool may_escape_at(const Search *self, const Profile *profile, const Node *call)
{
    const GPtrArray *calls = g_hash_table_lookup(profile->sites, call);
    if (calls)
        FOR_EACH (Call, other, calls)
            if (may_stop(self->program, other->callee, self->harmless))
                return true;
    return program_never_returns(self->program, profile->function, call);
}

static bool always_calls(const Search *self, const Function *function)
{
    const Flow *flow = program_flow(self->program, function);
    const Profile *profile = program_profile(self->program, function);
    g_autofree bool *is_seen = g_new0(bool, flow->steps->len);
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_ptr_array_add(reached, flow->entry);
    bool calls = false;
    FOR_EACH (Step, step, reached) {
        bool is_call = step->kind == STEP_NODE && step->node->kind == NODE_CALL;
        const Call *call = is_call ? certain_call(self, profile, step->node) : NULL;
        if (call) {
            /* A loop that never ends may never get to its call. */
            calls |= !syntax_is_in_loop(step->node);
            g_ptr_array_add(self->certain, (void *)call);
            continue;
        }
        if (step == flow->exit || (is_call && may_escape_at(self, profile, step->node)))
            return false;
        for (uint32_t i = 0; i < step->successor_count; i++) {
            if (!is_seen[step->successors[i]->index])
                g_ptr_array_add(reached, step->successors[i]);
            is_seen[step->successors[i]->index] = true;
        }
    }
    return calls;
}

/* The calls of a cycle among `suspects`, which are members, that never ends. */
static GPtrArray *endless_among(Program *program, Arena *arena, const Cycle *cycle,
                                const GPtrArray *suspects)
{
    Search self = {program, arena_map_by_address(arena), arena_map_by_address(arena),
                   arena_list(arena)};
    FOR_EACH (Function, suspect, suspects)
        g_hash_table_add(self.endless, suspect);
    FOR_EACH (Function, member, cycle->members)
        if (!program_profile(program, member)->stops)
            g_hash_table_add(self.harmless, member);
    for (bool has_shrunk = true; has_shrunk;) {
        has_shrunk = false;
        g_ptr_array_set_size(self.certain, 0);
        FOR_EACH (Function, member, suspects)
            if (g_hash_table_contains(self.endless, member) && !always_calls(&self, member))
                has_shrunk = g_hash_table_remove(self.endless, member);
    }
    const GPtrArray *cycles = cycles_find(arena, cycle->members, self.certain);
    return cycles->len ? ((Cycle *)cycles->pdata[0])->calls : arena_list(arena);
}

GPtrArray *unsafe_endless_calls(Program *program, Arena *arena, const Cycle *cycle)
{
    /* Whatever never ends comes down to a cycle of direct calls, so those are tried first. */
    GPtrArray *direct = arena_list(arena), *suspects = arena_list(arena);
    FOR_EACH (Call, call, cycle->calls)
        if (!call->is_indirect && !call->is_opaque)
            g_ptr_array_add(direct, call);
    const GPtrArray *parts = cycles_find(arena, cycle->members, direct);
    FOR_EACH (Cycle, part, parts)
        g_ptr_array_extend(suspects, part->members, NULL, NULL);
    GPtrArray *calls = endless_among(program, arena, cycle, suspects);
    return calls->len ? endless_among(program, arena, cycle, cycle->members) : calls;
}

static bool is_link(const Node *value)
{
    if (value->kind == NODE_UNARY && value->op == OP_ADDRESS)
        value = node_unwrap(value->children[0]);
    return value->kind == NODE_MEMBER || value->kind == NODE_SUBSCRIPT ||
           value->op == OP_DEREFERENCE;
}

/* The value that `variable` is last given before `call`, or else first given after it. */
static const Node *assigned_value(const Call *call, const Symbol *variable)
{
    const Node *found = NULL;
    FOR_EACH_NODE (node, call->caller->body) {
        const Node *value = NULL;
        if (node->kind == NODE_VARIABLE && node->symbol == variable)
            value = node_child(node, 0);
        else if (node->kind == NODE_ASSIGNMENT && node->op == OP_NONE &&
                 node_unwrap(node->children[0])->symbol == variable)
            value = node->children[1];
        bool is_better = !found || !is_link(found);
        if (value && node_is_expression(value) && is_better &&
            node->span.begin < call->node->span.begin)
            found = syntax_uncast(value);
    }
    return found;
}

static bool mentions(const Node *root, const Symbol *symbol)
{
    FOR_EACH_NODE (node, root)
        if (node->symbol == symbol)
            return true;
    return false;
}

/* Whether a branch of `function` depends on the parameter, unlike one that only counts. */
static bool is_tested(const Function *function, const Symbol *parameter)
{
    FOR_EACH_NODE (node, function->body) {
        bool has_condition = node->kind == NODE_IF || node->kind == NODE_CONDITIONAL ||
                             node->kind == NODE_SWITCH || node->kind == NODE_WHILE ||
                             node->op == OP_AND || node->op == OP_OR;
        if (has_condition && mentions(node->children[0], parameter))
            return true;
    }
    return false;
}

static Clarity follow_argument(Arena *arena, const Call *call, uint32_t index, const char **text)
{
    const Node *value = syntax_uncast(call->node->children[index + 1]);
    const Symbol *parameter = call->callee->variables->pdata[index];
    const char *variable = value->kind == NODE_NAME ? value->name : NULL;
    if (variable && symbol_is_local(value->symbol))
        value = assigned_value(call, value->symbol);
    double constant;
    if (!value || value->kind == NODE_NAME || value->kind == NODE_STRING ||
        syntax_constant(value, &constant))
        return CLARITY_NONE;
    bool is_number = parameter->type->kind != TYPE_POINTER && parameter->type->kind != TYPE_RECORD;
    if (is_number && !is_link(value)) {
        *text = arena_format(arena, "the argument `%s`", parameter->name);
        return is_tested(call->callee, parameter) ? CLARITY_NUMBER : CLARITY_NONE;
    }
    /* Out of a macro's body, the invocation is no description, but a field's name is. */
    const char *words = syntax_text(arena, call->caller, value);
    if (value->begins_in_macro && value->kind == NODE_MEMBER &&
        !g_str_has_suffix(words, value->name))
        *text = arena_format(arena, "the field `%s`", value->name);
    else if (value->begins_in_macro && !is_link(value))
        return CLARITY_NONE;
    else
        *text =
            arena_format(arena, "`%s`", variable && value->kind == NODE_CALL ? variable : words);
    if (is_number)
        return CLARITY_NUMBER;
    if (value->op == OP_ADDRESS && node_unwrap(value->children[0])->kind == NODE_NAME)
        return CLARITY_NONE;
    /* A link leads from one object to another of its kind. */
    bool is_own_kind = false;
    FOR_EACH_NODE (inner, value)
        is_own_kind |= inner != value && inner->type && type_equals(inner->type, value->type);
    return is_link(value) && (is_own_kind || !call->caller->unit->is_typed) ? CLARITY_LINK
                                                                            : CLARITY_POINTER;
}

const char *unsafe_follows(Arena *arena, const Call *call, Clarity *clarity)
{
    const char *best = NULL;
    *clarity = CLARITY_NONE;
    if (call->node->kind != NODE_CALL || (call->is_opaque && call->is_indirect))
        return NULL;
    for (uint32_t i = 0; i < call->callee->parameter_count && i + 1 < call->node->count; i++) {
        const char *text = NULL;
        Clarity own = follow_argument(arena, call, i, &text);
        if (own > *clarity) {
            *clarity = own;
            best = text;
        }
    }
    return best;
}
