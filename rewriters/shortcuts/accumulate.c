#include "rewriters/shortcuts/accumulate.h"

#include "rewriters/analysis/effects.h"
#include "rewriters/lowering/declarator.h"
#include "rewriters/lowering/order.h"
#include "rewriters/lowering/typing.h"
#include "rewriters/shortcuts/tail.h"

#include <string.h>

typedef struct Term {
    Node *value;
    bool is_subtracted;
} Term;

/* One return, or one addition to the running total, taken apart. */
typedef struct Sum {
    Node *statement;
    GArray *terms; /* Term: those that are no call's result */
    Site *last;    /* the call just before it, if any */
} Sum;

typedef struct Plan {
    Member *member;
    Operator op;
    GHashTable *pending; /* the Site of each destination that no return has used yet */
    Local *running;      /* the variable that collects the function's own result, if one does */
    unsigned running_uses;
    bool has_base_case;
} Plan;

static bool holds_result(const Plan *plan, const Node *value)
{
    FOR_EACH_NODE (node, value)
        if (node->kind == NODE_NAME && piece_of(node)->local &&
            (piece_of(node)->local == plan->running ||
             g_hash_table_contains(plan->pending, piece_of(node)->local)))
            return true;
    return false;
}

/* Whether the return is sure to come after the call. */
static bool leads_straight_to(const Site *site, const Node *statement)
{
    const Node *next = piece_next_statement(site->statement);
    while (next && next != statement && !next->begins_in_macro &&
           (next->kind == NODE_EXPRESSION_STATEMENT || next->kind == NODE_DECLARATION)) {
        FOR_EACH_NODE (node, next)
            if (node->kind == NODE_STATEMENT_EXPRESSION)
                return false;
        next = piece_next_statement(next);
    }
    return next == statement;
}

static bool agree_on(Plan *plan, Operator written)
{
    Operator op = written == OP_SUBTRACT ? OP_ADD : written;
    bool is_associative =
        op == OP_ADD || op == OP_MULTIPLY || (op >= OP_BIT_AND && op <= OP_BIT_OR);
    if (!is_associative || (plan->op && plan->op != op))
        return false;
    plan->op = op;
    return true;
}

/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
static bool split(Plan *plan, Sum *sum, Node *value, bool is_subtracted)
{
    if (!holds_result(plan, value)) {
        Term term = {value, is_subtracted};
        g_array_append_val(sum->terms, term);
        /* Under other flags a type that varies may be a floating one. */
        return (value->type->kind == TYPE_INTEGER || value->type->kind == TYPE_BOOL) &&
               piece_has_sure_type(value) && !type_varies(plan->member, value->type);
    }
    Node *node = node_unwrap(value);
    if (!type_equals(node->type, plan->member->function->result) ||
        type_varies(plan->member, node->type))
        return false;
    if (node->kind == NODE_NAME && piece_of(node)->local == plan->running) {
        plan->running_uses++;
        return !is_subtracted && sum->statement->kind == NODE_RETURN;
    }
    if (node->kind == NODE_NAME) {
        Site *site = g_hash_table_lookup(plan->pending, piece_of(node)->local);
        g_hash_table_remove(plan->pending, piece_of(node)->local);
        if (piece_next_statement(site->statement) == sum->statement)
            sum->last = site;
        return !is_subtracted && leads_straight_to(site, sum->statement);
    }
    return node->kind == NODE_BINARY && agree_on(plan, node->op) &&
           split(plan, sum, node->children[0], is_subtracted) &&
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
    return mentions == 2 && local_can_vanish(local);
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
        if (sum->last)
            terms = piece_vacate(sum->last->statement);
        for (guint i = 0; i < sum->terms->len; i++)
            piece_append(terms, add_term(member, plan->op, g_array_index(sum->terms, Term, i)));
        if (sum->last)
            piece_append(terms, sum->last->statement);
        if (sum->statement->kind == NODE_RETURN)
            piece_append(statements, piece_return(member, NULL));
    }
    FOR_EACH (Site, site, member->sites)
        site_drop_result(site);
}

static bool arguments_write_locals(const Site *site)
{
    return effects_of(site->call) & EFFECT_WRITES_LOCAL;
}

/* The variable of `total += f(...)`, if it is set once, at the top level of the function. */
static Local *find_running_total(const Member *member)
{
    const Site *site = member->sites->pdata[0];
    const Node *next = piece_next_statement(site->statement);
    const Node *store = next && next->kind == NODE_EXPRESSION_STATEMENT ? next->children[0] : NULL;
    Local *total = store && store->kind == NODE_ASSIGNMENT ? piece_local(store->children[0]) : NULL;
    const Node *variable = total ? local_first_declared(total)->variable : NULL;
    if (!variable || total->symbol->kind != SYMBOL_AUTOMATIC || total->is_addressed ||
        total->hidden_usage || total->type->is_volatile || total->type->is_atomic ||
        !type_equals(total->type, member->function->result) ||
        variable->children[0]->kind == NODE_EMPTY ||
        variable->children[0]->kind == NODE_INITIALIZER_LIST || variable->parent->count > 1 ||
        variable->parent->begins_in_macro || piece_block_of(variable->parent) != member->body ||
        g_hash_table_contains(member->words, "goto"))
        return NULL;
    return total;
}

/* What `statement` adds to the running total, or NULL if it is not of that kind. */
static Node *addition_in(Plan *plan, Node *statement, bool *is_subtracted)
{
    Node *inner = statement->count == 1 ? statement->children[0] : NULL;
    if (!inner || !plan->running || statement->begins_in_macro)
        return NULL;
    if (inner == local_first_declared(plan->running)->variable)
        return inner->children[0];
    if (statement->kind != NODE_EXPRESSION_STATEMENT || !node_is_store(inner) ||
        piece_local(inner->children[0]) != plan->running ||
        (statement->parent->kind == NODE_FOR && statement->position == 0))
        return NULL;
    bool is_step = inner->kind == NODE_UNARY;
    *is_subtracted =
        inner->op == OP_SUBTRACT || inner->op == OP_POST_DECREMENT || inner->op == OP_PRE_DECREMENT;
    if (!agree_on(plan, is_step ? OP_ADD : inner->op))
        return NULL;
    return is_step ? piece_integer(plan->member, 1) : inner->children[1];
}

/* Takes apart each return and each addition. Once the running total is set, every return must
 * hold it once, and nothing else may look at it. */
static bool read_sums(Plan *plan, GPtrArray *sums)
{
    const Member *member = plan->member;
    bool is_running = false;
    for (Node *node = member->body; node;) {
        bool is_subtracted = false;
        Node *value =
            node->kind == NODE_RETURN ? node->children[0] : addition_in(plan, node, &is_subtracted);
        if (!value) {
            if (plan->running && piece_of(node)->local == plan->running)
                return false;
            node = node_next(node, member->body);
            continue;
        }
        Sum *sum = ARENA_NEW(member->draft->arena, Sum, 1);
        *sum = (Sum){node, arena_array(member->draft->arena, sizeof(Term)), NULL};
        plan->has_base_case |= node->kind == NODE_RETURN && !holds_result(plan, node);
        plan->running_uses = 0;
        is_running |= node->kind == NODE_DECLARATION;
        FOR_EACH_NODE (inner, value)
            if (inner->kind == NODE_STATEMENT_EXPRESSION)
                return false;
        if (node->begins_in_macro || !split(plan, sum, value, is_subtracted) ||
            plan->running_uses != (is_running && node->kind == NODE_RETURN))
            return false;
        for (guint i = 0; sum->last && i < sum->terms->len; i++)
            if (!can_run_early(member, g_array_index(sum->terms, Term, i).value))
                sum->last = NULL;
        g_ptr_array_add(sums, sum);
        node = node_after(node, member->body);
    }
    return true;
}

static bool calls_only_in_branches(const Member *member)
{
    FOR_EACH (const Site, site, member->sites)
        if (piece_block_of(site->statement) == member->body)
            return false;
    return true;
}

bool member_returns_plain_integer(Member *self)
{
    const Type *result = self->function->result;
    return result->kind == TYPE_INTEGER && !result->is_enum && result->size >= 4 &&
           result->size <= 8 && !result_may_vary(self);
}

bool member_accumulate(Member *self)
{
    Arena *arena = self->draft->arena;
    if (!member_returns_plain_integer(self))
        return false;
    Plan plan = {self, OP_NONE, arena_map_by_address(arena), .running = find_running_total(self)};
    FOR_EACH (Site, site, self->sites) {
        if (!site->destination || !is_used_once(self, site->destination) ||
            arguments_write_locals(site))
            return false;
        g_hash_table_insert(plan.pending, site->destination, site);
    }
    GPtrArray *sums = arena_list(arena);
    if (!read_sums(&plan, sums))
        return false;
    bool gains_tail_call = false;
    FOR_EACH (const Sum, sum, sums)
        gains_tail_call |= sum->last && sum->statement->kind == NODE_RETURN &&
                           node_unwrap(sum->statement->children[0])->kind != NODE_NAME;
    /* With no base case and a tail call, the stack's cap would no longer end the program. */
    bool is_worth_it =
        plan.running ? plan.op != OP_NONE && (plan.has_base_case || calls_only_in_branches(self))
                     : plan.has_base_case && gains_tail_call;
    if (!is_worth_it || g_hash_table_size(plan.pending) > 0 || !piece_ends_in_jump(self->body))
        return false;
    carry_out(&plan, sums);
    if (plan.running) {
        plan.running->home = HOME_NOWHERE;
        local_first_declared(plan.running)->variable = NULL;
    }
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
