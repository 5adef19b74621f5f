#include "rewriters/shortcuts/maximum.h"

#include "rewriters/analysis/effects.h"
#include "rewriters/lowering/declarator.h"
#include "rewriters/shortcuts/accumulate.h"
#include "rewriters/shortcuts/tail.h"

enum { MAX_CONSTANT = 16, MAX_RUN = 32 };

/* The greatest of the results that have a bit in `calls`, plus `offset`. Without a bit, it is
 * nothing that is understood. */
typedef struct Value {
    uint32_t calls;
    int64_t offset;
} Value;

/* Calls in a row, and the statements that then return the greatest of their results. */
typedef struct Run {
    GPtrArray *sites;
    Node *choice, *otherwise; /* `otherwise` is the return after an `if` with no `else` */
    int64_t offset;
} Run;

typedef struct Scope {
    Member *member;
    GPtrArray *helpers; /* Function: those whose calls go away */
    const Symbol *symbols[MAX_RUN];
    Value values[MAX_RUN];
    bool is_helper;
} Scope;

static const Value UNKNOWN = {0, 0};

static bool is_small_constant(const Node *node, int64_t *value)
{
    node = node_unwrap(node);
    bool is_negated = node->kind == NODE_UNARY && node->op == OP_NEGATE;
    node = is_negated ? node->children[0] : node;
    if (node->kind != NODE_CONSTANT || !node->has_value || node->begins_in_macro ||
        node->value < 0 || node->value > MAX_CONSTANT || !type_equals(node->type, &INT_TYPE))
        return false;
    *value = is_negated ? -node->value : node->value;
    return true;
}

static Value evaluate(const Scope *scope, const Node *node);

/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
static Value greater_of(const Scope *scope, const Node *test, const Node *then,
                        const Node *otherwise)
{
    test = node_unwrap(test);
    if (test->kind != NODE_BINARY || test->op < OP_LESS || test->op > OP_GREATER_EQUAL)
        return UNKNOWN;
    bool is_less = test->op == OP_LESS || test->op == OP_LESS_EQUAL;
    Value high = evaluate(scope, test->children[is_less]),
          low = evaluate(scope, test->children[!is_less]);
    Value first = evaluate(scope, then), second = evaluate(scope, otherwise);
    bool fits = high.calls && low.calls && high.offset == low.offset && first.calls == high.calls &&
                second.calls == low.calls && first.offset == second.offset;
    return fits ? (Value){high.calls | low.calls, first.offset} : UNKNOWN;
}

/* The value of a return that stands alone, or alone in a block; else NULL. */
static const Node *returned_by(const Node *statement)
{
    while (statement && statement->count == 1 &&
           (statement->kind == NODE_BLOCK || statement->kind == NODE_SEQUENCE))
        statement = statement->children[0];
    return statement && statement->kind == NODE_RETURN ? statement->children[0] : NULL;
}

/* Of a return, or of an `if` that chooses between two; `next` follows `statement`. */
static Value evaluate_returns(const Scope *scope, const Node *statement, const Node *next)
{
    if (statement->kind == NODE_RETURN)
        return evaluate(scope, statement->children[0]);
    if (statement->kind != NODE_IF)
        return UNKNOWN;
    const Node *then = returned_by(statement->children[1]),
               *otherwise = returned_by(
                   statement->children[2]->kind == NODE_EMPTY ? next : statement->children[2]);
    return then && otherwise ? greater_of(scope, statement->children[0], then, otherwise) : UNKNOWN;
}

static Value evaluate_helper(const Scope *scope, const Node *call)
{
    const Symbol *callee = node_callee(call);
    const Function *helper = callee ? callee->definition : NULL;
    if (scope->is_helper || !helper || helper->parameter_count != 2 || call->count != 3 ||
        helper->body->count == 0 || call->begins_in_macro ||
        effects_of_call(scope->member->draft->session, helper))
        return UNKNOWN;
    Scope inner = {.member = scope->member, .is_helper = true};
    for (uint32_t i = 0; i < 2; i++) {
        inner.symbols[i] = helper->variables->pdata[i];
        inner.values[i] = evaluate(scope, call->children[i + 1]);
        if (!inner.values[i].calls)
            return UNKNOWN;
    }
    if (!g_ptr_array_find(scope->helpers, helper, NULL))
        g_ptr_array_add(scope->helpers, (void *)helper);
    return evaluate_returns(&inner, helper->body->children[0], node_child(helper->body, 1));
}

static Value evaluate(const Scope *scope, const Node *node)
{
    node = node_unwrap(node);
    if (!type_equals(node->type, scope->member->function->result) ||
        type_varies(scope->member, node->type) || node->type->is_volatile)
        return UNKNOWN;
    if (node->kind == NODE_CONDITIONAL)
        return greater_of(scope, node->children[0], node->children[1], node->children[2]);
    if (node->kind == NODE_CALL)
        return evaluate_helper(scope, node);
    for (int i = 0; node->kind == NODE_NAME && i < MAX_RUN && scope->symbols[i]; i++)
        if (scope->symbols[i] == node->symbol)
            return scope->values[i];
    for (int side = 0; node->kind == NODE_BINARY && node->op == OP_ADD && side < 2; side++) {
        int64_t step;
        if (is_small_constant(node->children[side], &step) && step >= 0) {
            Value value = evaluate(scope, node->children[!side]);
            return (Value){value.calls, value.offset + step};
        }
    }
    return UNKNOWN;
}

static bool is_in_choice(const Run *run, const Node *node)
{
    return node_is_inside(node, run->choice) ||
           (run->otherwise && node_is_inside(node, run->otherwise));
}

static bool only_serves(const Run *run, const Site *site)
{
    const Local *result = site->destination;
    FOR_EACH_NODE (node, site->caller->body)
        if (node->kind == NODE_NAME && piece_of(node)->local == result &&
            !is_in_choice(run, node) &&
            (!node_is_inside(node, site->statement) || node_is_inside(node, site->call)))
            return false;
    return local_can_vanish(result) && !(effects_of(site->call) & EFFECT_WRITES_LOCAL);
}

static bool read_run(Run *run, Site *first, GPtrArray *helpers)
{
    Scope scope = {.member = first->caller, .helpers = helpers};
    Node *statement = first->statement;
    for (; statement; statement = piece_next_statement(statement)) {
        Site *site = piece_of(statement)->site;
        guint index = run->sites->len;
        if (piece_is_bare_declaration(statement))
            continue;
        if (!site)
            break;
        if (!site->destination || index + 1 >= MAX_RUN)
            return false;
        scope.symbols[index] = site->destination->symbol;
        scope.values[index] = (Value){UINT32_C(1) << index, 0};
        g_ptr_array_add(run->sites, site);
    }
    if (!statement || statement->begins_in_macro)
        return false;
    run->choice = statement;
    if (statement->kind == NODE_IF && statement->children[2]->kind == NODE_EMPTY)
        run->otherwise = piece_next_statement(statement);
    Value value = evaluate_returns(&scope, statement, run->otherwise);
    run->offset = value.offset;
    FOR_EACH (const Site, site, run->sites)
        if (!only_serves(run, site))
            return false;
    return value.calls == (UINT32_C(1) << run->sites->len) - 1;
}

static Node *add_to_depth(Member *member, int64_t step)
{
    Node *store = piece_make(member, NODE_ASSIGNMENT, "@ += @", piece_name(member->depth),
                             piece_integer(member, (int)step), NULL);
    store->op = OP_ADD;
    return piece_statement(store);
}

static void rewrite_base_case(Member *member, Node *statement)
{
    Arena *arena = member->draft->arena;
    int64_t value = 0;
    is_small_constant(statement->children[0], &value);
    const char *pattern =
        value ? arena_format(arena, "@ %c %d", value < 0 ? '-' : '+', (int)ABS(value)) : "@";
    Node *total = piece_make(member, NODE_BINARY, pattern, piece_name(member->depth), NULL);
    Node *test = piece_make(member, NODE_BINARY, "@ > @", piece_clone(total),
                            piece_name(member->accumulator), NULL);
    Node *place = piece_vacate(statement);
    piece_append(place, piece_if(test,
                                 piece_assign(piece_name(member->accumulator), total,
                                              member->accumulator->type),
                                 NULL));
    piece_append(place, piece_return(member, NULL));
}

static void rewrite_run(Member *member, const Run *run)
{
    if (run->otherwise)
        piece_vacate(run->otherwise);
    piece_replace(run->choice, piece_return(member, NULL));
    const Site *first = run->sites->pdata[0];
    Node *place = piece_vacate(first->statement);
    if (run->offset > 0)
        piece_append(place, add_to_depth(member, run->offset));
    piece_append(place, first->statement);
    FOR_EACH (Site, site, run->sites)
        site_drop_result(site);
}

static Local *declare(Member *member, const char *name, int64_t value)
{
    Local *local =
        local_temporary(member, name, member->function->result, member->function->span.begin);
    local->home = HOME_NOWHERE;
    Declarator declarator = local_first_declared(local)->declarator = declarator_of_result(member);
    g_ptr_array_add(member->prologue,
                    piece_line(member, "%s = %d;",
                               declarator_text(member->draft->arena, declarator, local->name),
                               (int)value));
    return local;
}

bool member_track_maximum(Member *self)
{
    Arena *arena = self->draft->arena;
    if (!member_returns_plain_integer(self) || !piece_ends_in_jump(self->body))
        return false;
    GPtrArray *runs = arena_list(arena), *helpers = arena_list(arena), *bases = arena_list(arena);
    for (guint done = 0; done < self->sites->len;) {
        Run *run = ARENA_NEW(arena, Run, 1);
        *run = (Run){.sites = arena_list(arena)};
        if (!read_run(run, self->sites->pdata[done], helpers))
            return false;
        g_ptr_array_add(runs, run);
        done += run->sites->len;
    }
    int64_t least = MAX_CONSTANT;
    FOR_EACH_NODE (node, self->body) {
        bool is_base = node->kind == NODE_RETURN;
        FOR_EACH (const Run, run, runs)
            is_base = is_base && !is_in_choice(run, node);
        int64_t value;
        if (!is_base)
            continue;
        if (node->begins_in_macro || !is_small_constant(node->children[0], &value))
            return false;
        least = MIN(least, value);
        g_ptr_array_add(bases, node);
    }
    if (bases->len == 0 || runs->len == self->sites->len ||
        (least < 0 && !self->function->result->is_signed))
        return false;
    self->accumulator = declare(self, "greatest", least);
    self->accumulator->is_constant = true;
    self->depth = declare(self, "depth", 0);
    FOR_EACH (Node, statement, bases)
        rewrite_base_case(self, statement);
    FOR_EACH (const Run, run, runs)
        rewrite_run(self, run);
    self->orphans = helpers;
    return true;
}

void member_save_depth(Member *self)
{
    FOR_EACH (Site, site, self->sites) {
        if (!self->depth || site->is_tail)
            continue;
        g_ptr_array_add(site->saved, self->depth);
        self->depth->is_saved = true;
    }
}
