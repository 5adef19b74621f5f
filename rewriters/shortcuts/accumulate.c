#include "rewriters/shortcuts/accumulate.h"

#include "rewriters/analysis/effects.h"
#include "rewriters/lowering/declarator.h"
#include "rewriters/shortcuts/tail.h"

#include <string.h>

typedef struct Term {
    Node *value;
    bool is_subtracted;
} Term;

/* One return, taken apart. */
typedef struct Sum {
    Node *statement;
    GArray *terms; /* Term: those that are no call's result */
    Site *last;    /* the call just before it, if any */
} Sum;

typedef struct Plan {
    Member *member;
    Operator op;
    GHashTable *pending; /* the Site of each destination that no return has used yet */
} Plan;

static bool holds_result(const Plan *plan, const Node *value)
{
    FOR_EACH_NODE (node, value)
        if (node->kind == NODE_NAME && g_hash_table_contains(plan->pending, piece_of(node)->local))
            return true;
    return false;
}

/* Whether the return is sure to come after the call. */
static bool leads_straight_to(const Site *site, const Node *statement)
{
    const Node *next = piece_next_statement(site->statement);
    while (next && !next->begins_in_macro &&
           (next->kind == NODE_EXPRESSION_STATEMENT || next->kind == NODE_DECLARATION)) {
        FOR_EACH_NODE (node, next)
            if (node->kind == NODE_STATEMENT_EXPRESSION)
                return false;
        next = piece_next_statement(next);
    }
    return next == statement;
}

/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
static bool split(Plan *plan, Sum *sum, Node *value, bool is_subtracted)
{
    if (!holds_result(plan, value)) {
        Term term = {value, is_subtracted};
        g_array_append_val(sum->terms, term);
        return value->type->kind == TYPE_INTEGER || value->type->kind == TYPE_BOOL;
    }
    Node *node = node_unwrap(value);
    if (!type_equals(node->type, plan->member->function->result))
        return false;
    if (node->kind == NODE_NAME) {
        Site *site = g_hash_table_lookup(plan->pending, piece_of(node)->local);
        g_hash_table_remove(plan->pending, piece_of(node)->local);
        if (piece_next_statement(site->statement) == sum->statement)
            sum->last = site;
        return !is_subtracted && leads_straight_to(site, sum->statement);
    }
    Operator op = node->op == OP_SUBTRACT ? OP_ADD : node->op;
    bool is_associative =
        op == OP_ADD || op == OP_MULTIPLY || (op >= OP_BIT_AND && op <= OP_BIT_OR);
    if (node->kind != NODE_BINARY || !is_associative || (plan->op && plan->op != op))
        return false;
    plan->op = op;
    return split(plan, sum, node->children[0], is_subtracted) &&
           split(plan, sum, node->children[1], is_subtracted != (node->op == OP_SUBTRACT));
}

/* Ahead of a call that may never come back, a term must not be able to go wrong either. */
static bool can_run_early(const Member *member, const Node *term)
{
    if (effects_of(term) & (EFFECT_WRITES | EFFECT_WRITES_LOCAL))
        return false;
    if (!(member->draft->effects & EFFECT_WRITES))
        return true;
    FOR_EACH_NODE (node, term) {
        bool can_fail = node->op != OP_NONE && node->op <= OP_SHIFT_RIGHT &&
                        (node->type->is_signed || (node->op != OP_ADD && node->op != OP_SUBTRACT &&
                                                   node->op != OP_MULTIPLY));
        if (can_fail || node->op == OP_NEGATE || node->kind == NODE_CALL ||
            node->kind == NODE_SUBSCRIPT || node->type->kind == TYPE_FLOATING)
            return false;
    }
    return !(effects_of(term) & EFFECT_READS);
}

static bool is_used_once(const Member *member, const Local *local)
{
    unsigned mentions = 0;
    FOR_EACH_NODE (node, member->body)
        mentions += node->kind == NODE_NAME && piece_of(node)->local == local;
    const Node *variable = local_first_declared(local)->variable;
    return mentions == 2 && !local->hidden_usage && local->symbol->kind == SYMBOL_AUTOMATIC &&
           (!variable ||
            (piece_is_absent(variable->children[0]) && !variable->parent->begins_in_macro));
}

/* Under other flags the result might not be an integer. */
static bool result_may_vary(Member *member)
{
    Tokens words = tokens_of(member->draft->arena, declarator_of_result(member).before);
    for (int i = 0; i < words.count; i++) {
        const char *word = token_text(words.items[i], member->draft->arena);
        const Place *place = g_hash_table_lookup(member->function->unit->names, word);
        if (!place || (place->source && place->source->is_system))
            continue;
        const Branch *branch =
            place->source ? directives_branch_at(macros_directives(member->macros, place->source),
                                                 place->offset)
                          : NULL;
        if (macros_find(member->macros, word) ||
            (branch && branch != member->branch &&
             (branch->parent || place->source == member->source)))
            return true;
    }
    return false;
}

static const Type *accumulator_type(Member *member, Operator op)
{
    const Type *result = member->function->result;
    if (!result->is_signed || op >= OP_BIT_AND)
        return result;
    /* A typedef may be wider on another platform; what is too wide is cut off at the end. */
    const char *written = declarator_of_result(member).before;
    bool has_long_long = strstr(result->identity, "long long") ||
                         g_hash_table_contains(member->function->unit->macros, "__STDC_VERSION__");
    const char *name = strcmp(written, "int ") == 0                      ? "unsigned "
                       : strcmp(written, "long ") == 0 || !has_long_long ? "unsigned long "
                                                                         : "unsigned long long ";
    Type *type = ARENA_NEW(member->draft->arena, Type, 1);
    *type = (Type){TYPE_INTEGER, name, {name, ""}, .size = 8, .alignment = 8};
    return type;
}

static Node *add_term(Member *member, Operator op, Term term)
{
    Local *total = member->accumulator;
    Arena *arena = member->draft->arena;
    const Node *value = node_unwrap(term.value);
    bool is_constant = value->kind == NODE_CONSTANT && value->has_value && !value->begins_in_macro;
    if (is_constant && op != OP_BIT_AND && value->value == (op == OP_MULTIPLY))
        return piece_absent(member);
    bool needs_cast = total->type != member->function->result && !is_constant;
    const char *cast =
        needs_cast ? arena_format(arena, "(%s)",
                                  g_strchomp(arena_format(arena, "%s", total->type->identity)))
                   : "";
    Node *store = piece_make(
        member, NODE_ASSIGNMENT,
        arena_format(arena, "@ %s= %s@", term.is_subtracted ? "-" : operator_text(op), cast),
        piece_name(total),
        needs_cast || value->op == OP_COMMA ? piece_operand(term.value) : term.value, NULL);
    store->op = op;
    return piece_statement(store);
}

static void carry_out(Plan *plan, GPtrArray *sums)
{
    Member *member = plan->member;
    const Type *type = accumulator_type(member, plan->op);
    const char *name = plan->op == OP_ADD ? "sum" : plan->op == OP_MULTIPLY ? "product" : "bits";
    Local *total = local_temporary(member, name, type, member->function->span.begin);
    total->home = HOME_NOWHERE;
    total->is_constant = true;
    member->accumulator = total;
    Node *declaration = piece_line(
        member, "%s%s = %s;", type->declarator.before, total->name,
        plan->op == OP_MULTIPLY  ? "1"
        : plan->op != OP_BIT_AND ? "0"
                                 : arena_format(member->draft->arena, "~(%s)0", type->identity));
    g_ptr_array_add(member->prologue, declaration);
    FOR_EACH (Sum, sum, sums) {
        Node *statements = piece_vacate(sum->statement), *terms = statements;
        if (sum->last) {
            terms = piece_vacate(sum->last->statement);
        }
        for (guint i = 0; i < sum->terms->len; i++)
            piece_append(terms, add_term(member, plan->op, g_array_index(sum->terms, Term, i)));
        if (sum->last)
            piece_append(terms, sum->last->statement);
        piece_append(statements, piece_return(member, NULL));
    }
    FOR_EACH (Site, site, member->sites) {
        Local *destination = site->destination;
        site->destination = NULL;
        site->statement = piece_replace(site->statement, piece_statement(site->call));
        piece_of(site->statement)->site = site;
        local_drop_if_unused(destination);
    }
}

static bool arguments_write_locals(const Site *site)
{
    return effects_of(site->call) & EFFECT_WRITES_LOCAL;
}

bool member_accumulate(Member *self)
{
    Arena *arena = self->draft->arena;
    const Type *result = self->function->result;
    if (result->kind != TYPE_INTEGER || result->is_enum || result->size < 4 || result->size > 8 ||
        result_may_vary(self))
        return false;
    Plan plan = {self, OP_NONE, arena_map_by_address(arena)};
    FOR_EACH (Site, site, self->sites) {
        if (!site->destination || !is_used_once(self, site->destination) ||
            arguments_write_locals(site))
            return false;
        g_hash_table_insert(plan.pending, site->destination, site);
    }
    GPtrArray *sums = arena_list(arena);
    bool has_base_case = false, gains_tail_call = false;
    FOR_EACH_NODE (node, self->body) {
        if (node->kind != NODE_RETURN)
            continue;
        Sum *sum = ARENA_NEW(arena, Sum, 1);
        *sum = (Sum){node, arena_array(arena, sizeof(Term)), NULL};
        has_base_case |= !holds_result(&plan, node);
        if (node->begins_in_macro || !split(&plan, sum, node->children[0], false))
            return false;
        for (guint i = 0; sum->last && i < sum->terms->len; i++)
            if (!can_run_early(self, g_array_index(sum->terms, Term, i).value))
                sum->last = NULL;
        gains_tail_call |=
            sum->last && (sum->terms->len > 0 || node_unwrap(node->children[0])->kind != NODE_NAME);
        g_ptr_array_add(sums, sum);
    }
    /* With no base case, the stack's cap is what ends the program. */
    if (!has_base_case || !gains_tail_call || g_hash_table_size(plan.pending) > 0 ||
        !piece_ends_in_jump(self->body))
        return false;
    carry_out(&plan, sums);
    return true;
}

Node *member_accumulated(Member *self)
{
    Node *total = piece_name(self->accumulator);
    if (self->accumulator->type == self->function->result)
        return total;
    char *type = arena_format(self->draft->arena, "%s", declarator_of_result(self).before);
    return piece_make(self, NODE_CAST, arena_format(self->draft->arena, "(%s)@", g_strchomp(type)),
                      total, NULL);
}
