/* Calls are indexed by sorting, since a kernel has millions of them; only the functions that some
 * cycle can reach are ever profiled. */
#include "tool/verdict/program.h"

#include "tool/verdict/syntax.h"

#include <string.h>

enum { ENDING_MAX_DEPTH = 6 };

static const Function *key_of(const Call *call, bool by_caller)
{
    return by_caller ? call->caller : call->callee;
}

static int compare_calls(const void *left, const void *right, void *by_caller)
{
    uintptr_t a = (uintptr_t)key_of(*(const Call *const *)left, by_caller);
    uintptr_t b = (uintptr_t)key_of(*(const Call *const *)right, by_caller);
    return (a > b) - (a < b);
}

static GPtrArray *sorted_calls(Arena *arena, const Graph *graph, bool by_caller)
{
    GPtrArray *calls = arena_list(arena);
    g_ptr_array_extend(calls, graph->calls, NULL, NULL);
    g_ptr_array_sort_with_data(calls, compare_calls, by_caller ? calls : NULL);
    return calls;
}

Program *program_new(Arena *arena, const Graph *graph, bool is_whole)
{
    Program *self = ARENA_NEW(arena, Program, 1);
    *self = (Program){arena,
                      graph,
                      sorted_calls(arena, graph, true),
                      sorted_calls(arena, graph, false),
                      arena_map_by_address(arena),
                      arena_map_by_address(arena),
                      arena_map_by_name(arena),
                      is_whole};
    return self;
}

static Calls find_calls(const GPtrArray *sorted, const Function *function, bool by_caller)
{
    const Call *const *calls = (const Call *const *)sorted->pdata;
    guint low = 0, high = sorted->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if ((uintptr_t)key_of(calls[middle], by_caller) < (uintptr_t)function)
            low = middle + 1;
        else
            high = middle;
    }
    while (high < sorted->len && key_of(calls[high], by_caller) == function)
        high++;
    return (Calls){calls + low, calls + high};
}

Calls program_calls_from(const Program *self, const Function *caller)
{
    return find_calls(self->by_caller, caller, true);
}

Calls program_calls_to(const Program *self, const Function *callee)
{
    return find_calls(self->by_callee, callee, false);
}

Entity program_type_entity(Program *self, const char *identity)
{
    identity = identity ? identity : "";
    Entity first = g_hash_table_lookup(self->type_entities, identity);
    if (!first)
        g_hash_table_add(self->type_entities, (void *)identity);
    return first ? first : identity;
}

Entity program_entity(Program *self, const Unit *unit, const Node *lvalue)
{
    if (lvalue->kind == NODE_MEMBER)
        return linker_field(self->graph->linker, unit, lvalue);
    if (lvalue->kind == NODE_NAME && lvalue->symbol && lvalue->symbol->kind <= SYMBOL_STATIC)
        return linker_entity(self->graph->linker, unit, lvalue->symbol);
    bool is_pointee = lvalue->kind == NODE_SUBSCRIPT ||
                      (lvalue->kind == NODE_UNARY && lvalue->op == OP_DEREFERENCE);
    if (is_pointee && syntax_may_be_integer(lvalue))
        return program_type_entity(self, unit->is_typed ? lvalue->type->identity : NULL);
    return NULL;
}

static GPtrArray *list_in(Arena *arena, GHashTable *lists, const void *key)
{
    GPtrArray *list = g_hash_table_lookup(lists, key);
    if (!list)
        g_hash_table_insert(lists, (void *)key, list = arena_list(arena));
    return list;
}

static void note(Program *self, Profile *profile, Entity entity, unsigned uses)
{
    const unsigned changes = USE_WRITE | USE_ADDRESS;
    unsigned before = GPOINTER_TO_UINT(g_hash_table_lookup(profile->uses, entity));
    g_hash_table_insert(profile->uses, (void *)entity, GUINT_TO_POINTER(before | uses));
    if ((uses & changes) && !(before & changes))
        g_ptr_array_add(list_in(self->arena, self->users, entity), profile);
}

static unsigned uses_of(const Node *lvalue)
{
    const Node *outer = syntax_outermost(lvalue), *parent = outer->parent;
    if (syntax_is_addressed(lvalue))
        return lvalue->kind == NODE_NAME || lvalue->kind == NODE_MEMBER ? USE_ADDRESS : 0;
    if (syntax_is_before_dot(lvalue))
        return USE_AS_RECORD;
    if (!syntax_is_target(lvalue))
        return USE_READ |
               (parent->kind == NODE_SUBSCRIPT && outer->position == 1 ? USE_AS_INDEX : 0);
    unsigned uses = parent->parent->kind == NODE_EXPRESSION_STATEMENT ? 0 : USE_READ;
    if (parent->op != OP_NONE)
        uses |= USE_STEP | (syntax_is_in_loop(parent) ? USE_STEP_IN_LOOP : 0);
    return uses | USE_WRITE;
}

static void note_overwrite(Program *self, Profile *profile, const Type *type)
{
    if (type && (type->kind == TYPE_RECORD || type->kind == TYPE_INTEGER))
        note(self, profile, program_type_entity(self, type->identity), USE_WRITE);
}

static bool stops(const Node *call)
{
    const Symbol *callee = node_callee(call);
    /* The compiler takes these on trust; they stop nothing. */
    if (!callee || syntax_calls_any(call, "__builtin_unreachable unreachable"))
        return false;
    return callee->is_noreturn ||
           syntax_calls_any(call, "exit _exit _Exit quick_exit abort longjmp _longjmp siglongjmp");
}

/* In `{.depth = outer->depth + 1}`, a new object takes a count further. */
static void note_handed_count(Program *self, Profile *profile, const Node *element)
{
    const Node *sum = node_unwrap(element->children[0]);
    if (sum->kind != NODE_BINARY || !element->symbol)
        return;
    const Node *count = node_unwrap(sum->children[0]);
    if (count->kind == NODE_MEMBER && g_strcmp0(count->name, element->symbol->name) == 0 &&
        syntax_may_be_integer(count)) {
        note(self, profile, program_entity(self, profile->function->unit, count),
             USE_WRITE | USE_STEP);
        g_ptr_array_add(profile->targets, (void *)count);
    }
}

static void profile_node(Program *self, Profile *profile, const Node *node)
{
    profile->size++;
    profile->divides |= node->op == OP_DIVIDE || node->op == OP_SHIFT_RIGHT;
    if (node->kind == NODE_CALL) {
        profile->stops |= stops(node);
        if (syntax_overwrites(node))
            note_overwrite(self, profile, syntax_uncast(node->children[1])->type->target);
    } else if (node->kind == NODE_ELEMENT) {
        note_handed_count(self, profile, node);
    } else if (node->kind == NODE_ASSIGNMENT && node->children[0]->type->kind == TYPE_RECORD) {
        const Node *target = node_unwrap(node->children[0]);
        if (target->kind != NODE_NAME || !symbol_is_local(target->symbol))
            note_overwrite(self, profile, target->type);
    }
    Entity entity = program_entity(self, profile->function->unit, node);
    if (!entity)
        return;
    unsigned uses = uses_of(node);
    note(self, profile, entity, uses);
    bool is_in_memory = node->kind != NODE_SUBSCRIPT && !symbol_is_local(node->symbol);
    if ((uses & USE_WRITE) && is_in_memory && syntax_may_be_integer(node))
        g_ptr_array_add(profile->targets, (void *)node);
}

Profile *program_profile(Program *self, const Function *function)
{
    Profile *profile = g_hash_table_lookup(self->profiles, function);
    if (profile)
        return profile;
    profile = ARENA_NEW(self->arena, Profile, 1);
    *profile = (Profile){.function = function,
                         .uses = arena_map_by_address(self->arena),
                         .targets = arena_list(self->arena)};
    g_hash_table_insert(self->profiles, (void *)function, profile);
    for (const Node *node = function->body; node; node = node_next_evaluated(node, function->body))
        profile_node(self, profile, node);
    return profile;
}

const Flow *program_flow(Program *self, const Function *function)
{
    Profile *profile = program_profile(self, function);
    if (!profile->flow) {
        profile->flow = flow_build(self->arena, function->body);
        profile->sites = arena_map_by_address(self->arena);
        FOR_EACH_CALL(call, program_calls_from(self, function))
        g_ptr_array_add(list_in(self->arena, profile->sites, call->node), (void *)call);
    }
    return profile->flow;
}

static bool never_returns(Program *self, const Function *caller, const Node *call, unsigned depth);

static bool reaches_exit(Program *self, const Function *function, unsigned depth)
{
    const Flow *flow = program_flow(self, function);
    g_autofree bool *is_seen = g_new0(bool, flow->steps->len);
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_ptr_array_add(reached, flow->entry);
    FOR_EACH (Step, step, reached) {
        if (step == flow->exit)
            return true;
        if (step->kind == STEP_NODE && step->node->kind == NODE_CALL &&
            never_returns(self, function, step->node, depth))
            continue;
        for (uint32_t i = 0; i < step->successor_count; i++) {
            if (!is_seen[step->successors[i]->index])
                g_ptr_array_add(reached, step->successors[i]);
            is_seen[step->successors[i]->index] = true;
        }
    }
    return false;
}

static bool never_returns(Program *self, const Function *caller, const Node *call, unsigned depth)
{
    if (stops(call))
        return true;
    const Symbol *name = node_callee(call);
    const Function *callee = name ? graph_definition(self->graph, caller->unit, name) : NULL;
    if (!callee)
        return false;
    Profile *profile = program_profile(self, callee);
    if (profile->ending == ENDING_UNKNOWN && depth < ENDING_MAX_DEPTH) {
        profile->ending = ENDING_RETURNS; /* what its own recursive calls see */
        if (!reaches_exit(self, callee, depth + 1))
            profile->ending = ENDING_NEVER;
    }
    return profile->ending == ENDING_NEVER;
}

bool program_never_returns(Program *self, const Function *caller, const Node *call)
{
    return never_returns(self, caller, call, 0);
}

static bool shares_folder(const Function *self, const Function *other)
{
    const char *path = self->source->path, *slash = strrchr(path, '/');
    return !slash || strncmp(path, other->source->path, (size_t)(slash - path) + 1) == 0;
}

Reach reach_of(Program *program, Arena *arena, const Cycle *cycle, const Omissions *doubts)
{
    Reach self = {program, arena_map_by_address(arena), arena_list(arena), doubts, false};
    FOR_EACH (Function, member, cycle->members) {
        g_hash_table_add(self.functions, member);
        g_ptr_array_add(self.list, member);
    }
    FOR_EACH (Function, function, self.list) {
        program_profile(program, function);
        self.is_open |= omissions_has(doubts, function, OMITS_CALLEES);
        /* A hearing in doubt follows, if it can prove anything, what the first one passed over. */
        bool goes_far = program->is_whole || (doubts && !self.is_open);
        FOR_EACH_CALL(call, program_calls_from(program, function))
        {
            bool is_near = goes_far || shares_folder(function, call->callee);
            if (is_near && g_hash_table_add(self.functions, (void *)call->callee))
                g_ptr_array_add(self.list, (void *)call->callee);
        }
    }
    return self;
}

unsigned reach_changes(const Reach *self, Entity entity, unsigned uses)
{
    if (self->is_open)
        return MANY_USERS;
    const GPtrArray *users = g_hash_table_lookup(self->program->users, entity);
    unsigned count = 0;
    for (guint i = 0; users && i < users->len && count < MANY_USERS; i++) {
        const Profile *user = users->pdata[i];
        count += g_hash_table_contains(self->functions, user->function) &&
                 profile_uses(user, entity, uses);
    }
    return count;
}
