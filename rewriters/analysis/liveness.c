#include "rewriters/analysis/liveness.h"

#include "rewriters/analysis/effects.h"
#include "rewriters/analysis/escape.h"
#include "rewriters/analysis/flow.h"
#include "rewriters/draft/local.h"

#include <string.h>

/* Each is a set of locals per step, which grows along or against the flow. */
typedef enum Fact { FACT_LIVE, FACT_SET, FACT_UNSET, FACT_ESCAPED, FACT_COUNT } Fact;

typedef struct Facts {
    Member *member;
    Flow *flow;
    size_t words;
    uint64_t *sets[FACT_COUNT];
} Facts;

typedef enum Change { CHANGE_NONE, CHANGE_ADDS, CHANGE_REMOVES } Change;

static bool is_plain_target(const Node *name)
{
    while (name->parent->kind == NODE_PARENTHESES)
        name = name->parent;
    return name->parent->kind == NODE_ASSIGNMENT && name->parent->op == OP_NONE &&
           name->position == 0;
}

/* The local that `node` may change in whole or in part, or NULL. */
static Local *written_by(const Node *node)
{
    const Node *root = node_is_store(node) ? storage_root(node->children[0]) : NULL;
    bool is_operand =
        node->parent && (node->parent->kind == NODE_ASM || node->parent->kind == NODE_VA_ARG);
    if (is_operand && node_is_expression(node))
        root = storage_root(node);
    if (node->kind == NODE_NAME && piece_local(node) && address_taken_of(node))
        root = node;
    return root ? piece_local(root) : NULL;
}

static Change change_of(const Facts *self, const Node *node, Fact fact, const Local **local)
{
    if (node->kind == NODE_VARIABLE) {
        *local = symbol_is_local(node->symbol) ? piece_of(node)->local : NULL;
        bool is_set = node->count > 0 && node->children[0]->kind != NODE_EMPTY;
        /* The initializer, which came before, may have taken the address. */
        if (fact == FACT_ESCAPED)
            return CHANGE_NONE;
        return fact == (is_set ? FACT_SET : FACT_UNSET) ? CHANGE_ADDS : CHANGE_REMOVES;
    }
    bool assigns = node->kind == NODE_ASSIGNMENT && node->op == OP_NONE;
    if (assigns && fact != FACT_SET) {
        *local = piece_local(node->children[0]);
        return fact == FACT_ESCAPED ? CHANGE_NONE : CHANGE_REMOVES;
    }
    if (fact == FACT_SET) {
        *local = written_by(node);
        return CHANGE_ADDS;
    }
    if (node->kind != NODE_NAME || !(*local = piece_local(node)))
        return CHANGE_NONE;
    if (fact == FACT_LIVE)
        return is_plain_target(node) ? CHANGE_NONE : CHANGE_ADDS;
    const Node *address = fact == FACT_ESCAPED ? address_taken_of(node) : NULL;
    return address && address_is_kept(self->member->draft, address) ? CHANGE_ADDS : CHANGE_NONE;
}

static uint64_t *set_at(const Facts *self, Fact fact, const Step *step)
{
    return self->sets[fact] + step->index * self->words;
}

static void solve(Facts *self, Fact fact)
{
    GPtrArray *steps = self->flow->steps;
    self->sets[fact] = g_new0(uint64_t, steps->len * self->words);
    g_autofree Change *changes = g_new0(Change, steps->len);
    g_autofree uint32_t *indices = g_new0(uint32_t, steps->len);
    FOR_EACH (const Step, step, steps) {
        const Local *local = NULL;
        Change change =
            step->kind == STEP_NODE ? change_of(self, step->node, fact, &local) : CHANGE_NONE;
        changes[step->index] = local ? change : CHANGE_NONE;
        indices[step->index] = local ? local->index : 0;
    }
    for (uint32_t i = 0; fact == FACT_SET && i < self->member->function->parameter_count; i++)
        set_at(self, fact, self->flow->entry)[i / 64] |= UINT64_C(1) << i % 64;

    /* A step's set is what reaches it; its own change shows in its neighbours'. */
    bool is_backward = fact == FACT_LIVE;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (guint i = 0; i < steps->len; i++) {
            const Step *step = steps->pdata[is_backward ? steps->len - 1 - i : i];
            uint32_t count = is_backward ? step->predecessor_count : step->successor_count;
            Change change = changes[step->index];
            uint32_t index = indices[step->index];
            for (uint32_t n = 0; n < count; n++) {
                uint64_t *to =
                    set_at(self, fact, (is_backward ? step->predecessors : step->successors)[n]);
                for (size_t word = 0; word < self->words; word++) {
                    uint64_t bit = change && word == index / 64 ? UINT64_C(1) << index % 64 : 0;
                    uint64_t from = set_at(self, fact, step)[word];
                    from = change == CHANGE_ADDS ? from | bit : from & ~bit;
                    has_grown |= (from & ~to[word]) != 0;
                    to[word] |= from;
                }
            }
        }
    }
}

static Facts facts_of(Member *member, Arena *arena)
{
    Facts self = {member, flow_build(arena, member->body), member->locals->len / 64 + 1, {NULL}};
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        solve(&self, fact);
        arena_adopt(arena, self.sets[fact], g_free);
    }
    return self;
}

static bool flows(const Facts *self, Fact fact, const Site *site, const Local *local)
{
    const Step *step = g_hash_table_lookup(self->flow->step_of, site->call);
    return step && (set_at(self, fact, step)[local->index / 64] >> local->index % 64 & 1);
}

/* Adds what other flags may compile to what the flow graph shows. */
static bool holds(const Facts *self, Fact fact, const Site *site, const Local *local)
{
    bool is_unsure = self->member->has_hidden_jumps && !local->is_temporary;
    switch (fact) {
    case FACT_LIVE:
        if (local != site->destination &&
            (is_unsure ? local->was_read || local->hidden_usage
                       : local->hidden_usage && local->last_hidden >= site->reach))
            return true;
        break;
    case FACT_SET:
        if (is_unsure || (local->hidden_usage & USAGE_WRITE))
            return true;
        break;
    case FACT_ESCAPED:
        if ((local->hidden_usage & USAGE_ADDRESS) || (is_unsure && local->is_addressed))
            return true;
        break;
    default:
        break;
    }
    return flows(self, fact, site, local);
}

static bool is_in_scope(const Site *site, const Local *local)
{
    FOR_EACH (const Declared, declared, local->declarations)
        if (span_holds(declared->lifted, site->offset))
            return false;
    return symbol_is_local(local->symbol) && span_holds(local->scope, site->offset) &&
           local_may_exist_in(local, site->branch);
}

static bool holds_value_across(const Facts *self, const Site *site, const Local *local)
{
    return holds(self, FACT_LIVE, site, local) && holds(self, FACT_SET, site, local);
}

void member_find_residents(Member *self)
{
    g_autoptr(Arena) arena = arena_new();
    Facts facts = facts_of(self, arena);
    FOR_EACH (const Site, site, self->sites) {
        FOR_EACH (Local, local, self->locals) {
            bool is_array = local->type->kind == TYPE_ARRAY ||
                            (local->type->is_va_list && local->symbol->kind != SYMBOL_PARAMETER);
            if (local->home != HOME_NOWHERE && !local->is_constant && is_in_scope(site, local) &&
                (holds(&facts, FACT_ESCAPED, site, local) ||
                 (is_array && holds_value_across(&facts, site, local))))
                local->home = HOME_FRAME;
            self->owns_frame |= local->home == HOME_FRAME;
        }
    }
}

static void collect_changed_names(const Member *member, GHashTable *changed)
{
    FOR_EACH_NODE (node, member->body) {
        const Local *local = written_by(node);
        if (local && local->symbol->kind == SYMBOL_PARAMETER)
            g_hash_table_add(changed, (void *)local->name);
    }
    for (uint32_t i = 0; i < member->function->parameter_count; i++) {
        const Local *parameter = member_parameter(member, i);
        if ((parameter->hidden_usage & USAGE_WRITE) || parameter->home == HOME_FRAME)
            g_hash_table_add(changed, (void *)parameter->name);
    }
    FOR_EACH (const Site, site, member->sites) {
        for (uint32_t i = 0; i < site->target->parameter_count; i++) {
            const Local *parameter = member_parameter(site->callee, i);
            if (!site_passes_on(site, i))
                g_hash_table_add(changed, (void *)parameter->name);
        }
    }
}

void draft_find_constants(Draft *self)
{
    GHashTable *changed = arena_map_by_name(self->arena);
    FOR_EACH (const Member, member, self->members)
        collect_changed_names(member, changed);
    FOR_EACH (const Member, member, self->members)
        for (uint32_t i = 0; i < member->function->parameter_count; i++)
            member_parameter(member, i)->is_constant =
                !g_hash_table_contains(changed, member_parameter(member, i)->name);
}

static bool is_saved_at(const Facts *self, const Site *site, const Local *local)
{
    return !site->is_tail && !local->is_constant && local->home < HOME_FRAME &&
           is_in_scope(site, local) && holds(self, FACT_LIVE, site, local) &&
           (local->needs_zero || holds(self, FACT_SET, site, local));
}

void member_find_saved(Member *self)
{
    g_autoptr(Arena) arena = arena_new();
    Facts facts = facts_of(self, arena);
    /* The zero that a later call may save must itself last across the earlier ones. */
    FOR_EACH (const Site, site, self->sites)
        FOR_EACH (Local, local, self->locals)
            local->needs_zero |= !local->is_temporary && is_saved_at(&facts, site, local) &&
                                 holds(&facts, FACT_UNSET, site, local);
    FOR_EACH (Site, site, self->sites) {
        FOR_EACH (Local, local, self->locals) {
            if (is_saved_at(&facts, site, local)) {
                g_ptr_array_add(site->saved, local);
                local->is_saved = true;
            }
        }
    }
}
