#include "rewriters/shortcuts/guards.h"

#include "rewriters/analysis/effects.h"
#include "rewriters/lowering/declarator.h"
#include "rewriters/lowering/order.h"
#include "rewriters/shortcuts/tail.h"

/* Limits on the copied code, in nodes: of the base cases, and of all their copies. */
enum { MAX_GUARD_SIZE = 96, MAX_COPIED_SIZE = 400 };

/* The most base cases for which a call is repeated as a tail call. */
enum { MAX_TWINS = 2 };

static Node *first_code(const Member *member)
{
    Node *statement = piece_first_statement(member->body);
    while (statement && piece_is_bare_declaration(statement))
        statement = piece_next_statement(statement);
    return statement;
}

static bool is_plain(const Node *node)
{
    return !node->begins_in_macro && !node->ends_in_macro;
}

/* Its variables join those of the function's own block, so they need names of their own. */
static Node *merged_into_body(Member *member, Node *branch)
{
    if (branch->kind != NODE_BLOCK)
        return branch;
    FOR_EACH (Local, local, member->locals) {
        if (local->block != branch)
            continue;
        local->block = member->body;
        if (local_find(member, local->name, branch->span.begin))
            local_rename(local, local->name);
    }
    return piece_contents(branch);
}

static bool declares(const Node *branch)
{
    FOR_EACH_CHILD (statement, branch)
        if (statement->kind == NODE_DECLARATION || statement->kind == NODE_SEQUENCE)
            FOR_EACH_NODE (node, statement)
                if (node->kind == NODE_DECLARATION)
                    return true;
    return false;
}

/* Returns the guard that `choice` has become, or NULL. */
static Node *make_guard(Member *member, Node *choice)
{
    bool then_recurses = piece_holds_site(choice->children[1]);
    Node *base = choice->children[then_recurses ? 2 : 1],
         *rest = choice->children[then_recurses ? 1 : 2];
    Node *after = piece_next_statement(choice);
    bool ends_function = after ? after->kind == NODE_RETURN && !piece_of(after)->site &&
                                     is_plain(after) && !piece_next_statement(after) &&
                                     !declares(rest) && !declares(base)
                               : !member_returns_value(member);
    if (piece_holds_site(base) || !is_plain(choice) || !is_plain(base) || !is_plain(rest) ||
        (piece_ends_in_jump(base) ? after && declares(rest) : !ends_function))
        return NULL;
    Node *place = piece_vacate(choice), *condition = choice->children[0];
    if (!piece_ends_in_jump(base))
        base = piece_list(member, NODE_SEQUENCE, piece_unbraced(base),
                          after ? piece_clone(after) : piece_return(member, NULL), NULL);
    Node *guard = piece_if(then_recurses ? piece_negation(condition) : condition, base, NULL);
    piece_append(place, guard);
    piece_append(place, merged_into_body(member, rest));
    if (after && after->kind == NODE_RETURN && piece_ends_in_jump(rest))
        piece_vacate(after);
    return guard;
}

void member_bring_guards_first(Member *self)
{
    Node *statement = first_code(self);
    while (statement && statement->kind == NODE_IF) {
        if (piece_holds_site(statement))
            statement = make_guard(self, statement);
        if (statement)
            statement = piece_next_statement(statement);
    }
}

/* The size of a base case that can be copied to a call; 0 for any other statement. */
static unsigned guard_size(const Member *member, const Node *statement)
{
    if (statement->kind != NODE_IF || !piece_is_absent(statement->children[2]) ||
        !is_plain(statement))
        return 0;
    const Node *then = statement->children[1];
    const Node *last = then->kind == NODE_RETURN ? then : piece_last_statement(then);
    if (!last || last->kind != NODE_RETURN || !is_plain(last) ||
        (then != last && then->kind != NODE_BLOCK && then->kind != NODE_SEQUENCE))
        return 0;
    unsigned size = 0;
    FOR_EACH_NODE (node, statement) {
        const Local *local = node->kind == NODE_NAME ? piece_of(node)->local : NULL;
        bool is_simple = node_is_expression(node) || node == last || node->kind == NODE_EMPTY ||
                         node->kind == NODE_IF || node->kind == NODE_BLOCK ||
                         node->kind == NODE_SEQUENCE || node->kind == NODE_EXPRESSION_STATEMENT;
        const Node *stored = node_is_store(node) ? storage_root(node->children[0]) : NULL;
        if (!is_simple || piece_of(node)->site ||
            (stored && piece_local(stored) && piece_local(stored) != member->accumulator))
            return 0;
        if (local && local != member->accumulator && local != member->depth &&
            (local->symbol->kind != SYMBOL_PARAMETER || local->is_addressed ||
             (node->begins_in_macro && !local->is_constant)))
            return 0;
        /* At a call, a local could hide a name that the base case uses. */
        const GPtrArray *namesakes = node->kind == NODE_NAME
                                         ? g_hash_table_lookup(member->locals_by_name, node->name)
                                         : NULL;
        if (namesakes && namesakes->len > (local ? 1 : 0))
            return 0;
        size++;
    }
    return size;
}

static bool can_repeat(const Node *argument, const Local *parameter, unsigned effects)
{
    const Node *value = argument;
    while (value->kind == NODE_MEMBER && !(effects & EFFECT_WRITES))
        value = value->children[0];
    return piece_local(value) && types_agree(parameter->member, argument->type, parameter->type) &&
           !(effects_of(argument) & (effects & EFFECT_WRITES ? EFFECT_READS : EFFECT_WRITES)) &&
           is_plain(argument);
}

static bool any_mentions(const GPtrArray *guards, const Local *local)
{
    FOR_EACH (const Node, guard, guards)
        if (piece_mentions(guard, local))
            return true;
    return false;
}

static void settle_arguments(Site *site, const GPtrArray *guards, Node *out)
{
    Member *member = site->caller;
    Node *call = site->call;
    unsigned effects = 0;
    FOR_EACH (const Node, guard, guards)
        effects |= effects_of(guard->children[0]) | (effects_of(guard) & EFFECT_WRITES);
    for (uint32_t i = 1; i < call->count; i++)
        effects |= effects_of(call->children[i]) & EFFECT_WRITES;
    for (uint32_t turn = 1; turn < call->count; turn++) {
        uint32_t position = operand_in_turn(call, turn);
        Node *argument = call->children[position];
        Local *parameter = member_parameter(member, position - 1);
        unsigned own = effects_of(argument);
        bool must_run_now = (own & (EFFECT_WRITES | EFFECT_WRITES_LOCAL)) ||
                            ((own & EFFECT_READS) && (effects & EFFECT_WRITES));
        if (parameter->is_constant || (!must_run_now && (!any_mentions(guards, parameter) ||
                                                         can_repeat(argument, parameter, effects))))
            continue;
        Local *next = parameter_stand_in(parameter, site);
        piece_replace(argument, piece_name(next));
        piece_append(out, piece_assign(piece_name(next), argument, next->type));
    }
}

static Node *copy_for(const Site *site, const Node *part)
{
    Node *holder = piece_list(site->caller, NODE_SEQUENCE, piece_clone(part), NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH_NODE (node, holder) {
        const Local *local = node->kind == NODE_NAME ? piece_of(node)->local : NULL;
        if (local && local->symbol->kind == SYMBOL_PARAMETER && !local->is_constant)
            g_ptr_array_add(names, node);
    }
    FOR_EACH (Node, name, names)
        piece_replace(name, piece_operand(piece_clone(
                                site->call->children[piece_of(name)->local->index + 1])));
    return holder;
}

/* What a base case does, with its value going to the call's destination. */
static Node *base_case_for(const Site *site, const Node *guard)
{
    Node *statements = copy_for(site, guard->children[1]);
    piece_unbraced(statements->children[0]);
    Node *last = piece_last_statement(statements), *value = last->children[0];
    Node *place = piece_vacate(last);
    if (site->destination)
        piece_append(place,
                     piece_assign(piece_name(site->destination), value, site->destination->type));
    else if (value->kind != NODE_EMPTY && (effects_of(value) & EFFECT_WRITES))
        piece_append(place, piece_make(site->caller, NODE_EXPRESSION_STATEMENT, "(void)@;",
                                       piece_operand(value), NULL));
    return statements;
}

/* A pointer may gain a `const` on the way. */
static bool is_passed_as_it_is(const Node *argument, const Local *parameter)
{
    const Type *from = argument->type, *to = parameter->type;
    return type_equals(from, to) ||
           (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER && from->target && to->target &&
            type_equals(from->target, to->target));
}

static bool is_link_of(const Node *argument, const Local *parameter)
{
    return argument->kind == NODE_MEMBER && argument->op == OP_DEREFERENCE &&
           piece_local(argument->children[0]) == parameter;
}

/* Whether each argument is its own parameter, a link of it, or it give or take a number. */
static bool only_steps(const Site *site)
{
    for (uint32_t i = 1; i < site->call->count; i++) {
        const Node *argument = site->call->children[i];
        const Local *parameter = member_parameter(site->caller, i - 1);
        bool is_step =
            is_link_of(argument, parameter) ||
            (argument->kind == NODE_BINARY &&
             (argument->op == OP_ADD || argument->op == OP_SUBTRACT) &&
             argument->type->kind == TYPE_INTEGER && argument->children[1]->kind == NODE_CONSTANT);
        if (piece_local(is_step ? argument->children[0] : argument) != parameter ||
            !is_plain(argument) || !is_passed_as_it_is(argument, parameter))
            return false;
    }
    return true;
}

static bool is_term(const Member *member, const Node *statement)
{
    const Node *store =
        statement->kind == NODE_EXPRESSION_STATEMENT ? statement->children[0] : NULL;
    return store && store->kind == NODE_ASSIGNMENT &&
           piece_local(store->children[0]) == member->accumulator &&
           !(effects_of(store->children[1]) & (EFFECT_WRITES | EFFECT_WRITES_LOCAL));
}

/* The tail call that is all that is left after `site`, but for terms of the accumulator, if they
 * could come in any order. */
static const Site *independent_successor(const Site *site)
{
    const Member *member = site->caller;
    const Node *next = member->accumulator ? piece_next_statement(site->statement) : NULL;
    while (next && (piece_is_bare_declaration(next) || is_term(member, next)))
        next = piece_next_statement(next);
    const Site *last = next ? piece_of(next)->site : NULL;
    return last && last->is_tail && !(member->draft->effects & EFFECT_WRITES) && only_steps(site) &&
                   only_steps(last)
               ? last
               : NULL;
}

/* Adds the terms and reads the links of `last` before `site`, which then saves only those. */
static void prepare_early(const Site *site, const Site *last)
{
    Member *member = site->caller;
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    for (Node *next = piece_next_statement(site->statement); next != last->statement;
         next = piece_next_statement(next))
        if (is_term(member, next))
            g_ptr_array_add(terms, next);
    Node *place = piece_vacate(site->statement);
    FOR_EACH (Node, term, terms)
        piece_append(place, piece_take(term));
    for (uint32_t i = 1; i < last->call->count; i++) {
        Node *argument = last->call->children[i];
        const Local *parameter = member_parameter(member, i - 1);
        if (is_link_of(argument, parameter))
            operand_spill(argument, arena_format(member->draft->arena, "later_%s", parameter->name),
                          argument->converted, place);
    }
    piece_append(place, site->statement);
}

/* A copy of `site` as a tail call. */
static Node *tail_twin(const Site *site)
{
    Member *member = site->caller;
    Site *twin = ARENA_NEW(member->draft->arena, Site, 1);
    *twin = *site;
    twin->call = piece_clone(site->call);
    twin->statement = piece_return(member, twin->call);
    twin->saved = arena_list(member->draft->arena);
    twin->is_tail = true;
    piece_of(twin->statement)->site = twin;
    g_ptr_array_add(member->sites, twin);
    return twin->statement;
}

static void test_at(Site *site, const GPtrArray *guards)
{
    Member *member = site->caller;
    const Site *last = guards->len <= MAX_TWINS ? independent_successor(site) : NULL;
    if (last)
        prepare_early(site, last);
    Node *place = piece_vacate(site->statement);
    settle_arguments(site, guards, place);
    site->skips_guards = true;
    Node *rest = piece_list(member, NODE_BLOCK, site->statement, NULL);
    /* No frame is needed to come back to a call that is only a base case. */
    for (guint i = last ? guards->len : 0; i-- > 0;) {
        const Node *guard = guards->pdata[i];
        rest = piece_if(
            copy_for(last, guard->children[0])->children[0],
            piece_list(member, NODE_BLOCK, base_case_for(last, guard), tail_twin(site), NULL),
            rest);
    }
    for (guint i = guards->len; i-- > 0;) {
        const Node *guard = guards->pdata[i];
        Node *condition = copy_for(site, guard->children[0])->children[0];
        Node *base = base_case_for(site, guard);
        rest = piece_first_statement(base) ? piece_if(condition, base, rest)
                                           : piece_if(piece_negation(condition), rest, NULL);
    }
    piece_append(place, rest);
}

void member_test_guards_at_calls(Member *self)
{
    GPtrArray *guards = arena_list(self->draft->arena);
    unsigned total = 0, pushes = member_count_pushes(self);
    for (Node *statement = first_code(self); statement;
         statement = piece_next_statement(statement)) {
        unsigned size = guard_size(self, statement);
        total += size;
        if (size == 0 || total > MAX_GUARD_SIZE || total * pushes > MAX_COPIED_SIZE)
            break;
        g_ptr_array_add(guards, statement);
    }
    if (guards->len == 0)
        return;
    self->after_guards = guards->pdata[guards->len - 1];
    FOR_EACH (Site, site, self->sites)
        if (!site->is_tail)
            test_at(site, guards);
}
