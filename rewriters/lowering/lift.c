#include "rewriters/lowering/lift.h"

#include "rewriters/analysis/effects.h"
#include "rewriters/lowering/declarations.h"
#include "rewriters/lowering/order.h"
#include "rewriters/lowering/sites.h"
#include "rewriters/lowering/typing.h"

/* Where the value of an expression goes. */
typedef enum Fate { FATE_DISCARDED, FATE_STORED, FATE_RETURNED } Fate;

typedef struct Sink {
    Fate fate;
    Local *local;
} Sink;

static void lift_statement(Node *statement);
static void lift_into(Node *expression, Sink sink, Node *out);
static Node *lift_value(Node *expression, Node *out);

static bool holds_call(const Node *node)
{
    return piece_of(node)->holds_call;
}

static Node *new_sequence(const Node *near)
{
    return piece_list(piece_of(near)->member, NODE_SEQUENCE, NULL);
}

static bool is_logical(const Node *node)
{
    return node->kind == NODE_BINARY && (node->op == OP_AND || node->op == OP_OR);
}

static bool is_comma(const Node *node)
{
    return node->kind == NODE_BINARY && node->op == OP_COMMA;
}

/* Whether a call in `node` runs only after, or depending on, another part of it. */
static bool orders_call(const Node *node)
{
    if (node->kind == NODE_CONDITIONAL)
        return holds_call(node->children[1]) || holds_call(node->children[2]);
    return (is_logical(node) && holds_call(node->children[1])) ||
           node->kind == NODE_STATEMENT_EXPRESSION;
}

/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
static void lift_operands(Node *node, Node *out)
{
    g_autofree uint32_t *order = g_new(uint32_t, node->count + 1);
    uint32_t turns = 0;
    unsigned later = piece_of(node)->member->draft->effects;
    for (uint32_t turn = 0; turn < node->count; turn++) {
        order[turn] = operand_in_turn(node, turn);
        if (holds_call(node->children[order[turn]]))
            turns = turn + 1;
    }
    for (uint32_t turn = 1; turn < turns; turn++)
        later |= effects_of(node->children[order[turn]]);
    for (uint32_t turn = 0; turn < turns; turn++) {
        Node *operand = lift_value(node->children[order[turn]], out);
        if (turn + 1 < turns)
            operand_settle(operand, later, out);
    }
    piece_of(node)->holds_call = false;
}

/* Lifts from an expression that has lost its parent. */
static Node *lift_loose(Node *expression, Node *out)
{
    return lift_value(piece_statement(expression)->children[0], out);
}

static Node *chosen_arm(Node *selection)
{
    Member *member = piece_of(selection)->member;
    FOR_EACH_NODE (node, selection->children[0])
        if (type_varies(member, node->type))
            member_refuse(member, selection->span.begin,
                          "other flags may select another arm here; make the call before the "
                          "selection");
    FOR_EACH_CHILD (arm, selection)
        if (holds_call(arm))
            return arm;
    return selection;
}

/* Where there is no sure type to keep a conditional's value in, only the calls leave it, under a
 * flag that then picks the arm. */
static void lift_from_arms(Node *node, Node *out)
{
    Member *member = piece_of(node)->member;
    Node *condition = lift_value(node->children[0], out);
    Local *flag = local_temporary(member, "holds", &INT_TYPE, piece_offset(node));
    piece_replace(condition, piece_name(flag));
    piece_append(out, piece_assign(piece_name(flag), piece_truth(condition), &INT_TYPE));
    guint first_new = member->locals->len;
    Node *then = new_sequence(node), *otherwise = new_sequence(node);
    lift_value(node->children[1], then);
    lift_value(node->children[2], otherwise);
    for (guint i = first_new; i < member->locals->len; i++)
        piece_append(out, local_zeroing(member->locals->pdata[i]));
    piece_append(out,
                 piece_if(piece_name(flag), piece_list(member, NODE_BLOCK, then, NULL), otherwise));
    piece_of(node)->holds_call = false;
}

/* An inactive branch does not show which arm is chosen, so a copy of the selection decides. */
static bool is_undecided(const Node *node)
{
    return node->kind == NODE_SELECTION && !node->type->identity;
}

static void lift_from_selection(Node *node, Node *out)
{
    Member *member = piece_of(node)->member;
    for (uint32_t arm = 1; arm < node->count; arm++) {
        if (!holds_call(node->children[arm]))
            continue;
        Node *test = piece_clone(node), *statements = new_sequence(node);
        piece_of(test)->holds_call = false;
        for (uint32_t i = 1; i < test->count; i++)
            piece_replace(test->children[i], piece_integer(member, i == arm));
        guint first_new = member->locals->len;
        lift_value(node->children[arm], statements);
        for (guint i = first_new; i < member->locals->len; i++)
            piece_append(out, local_zeroing(member->locals->pdata[i]));
        piece_append(out, piece_if(test, piece_list(member, NODE_BLOCK, statements, NULL), NULL));
    }
    piece_of(node)->holds_call = false;
}

static Node *lift_value(Node *expression, Node *out)
{
    if (!holds_call(expression))
        return expression;
    Member *member = piece_of(expression)->member;
    Node *inner = node_unwrap(expression);
    if (inner->kind == NODE_CONDITIONAL && orders_call(inner) && !piece_has_sure_type(inner) &&
        inner->children[1]->kind != NODE_EMPTY) {
        lift_from_arms(inner, out);
        piece_of(expression)->holds_call = false;
        return expression;
    }
    if (is_undecided(inner)) {
        lift_from_selection(inner, out);
        piece_of(expression)->holds_call = false;
        return expression;
    }
    if (piece_of(inner)->targets || orders_call(inner)) {
        Local *temporary = local_temporary(member, site_value_name(inner),
                                           piece_type_to_hold(inner), piece_offset(inner));
        site_copy_result_declarator(temporary, inner);
        Node *name = piece_replace(expression, piece_name(temporary));
        name->converted = expression->converted;
        lift_into(inner, (Sink){FATE_STORED, temporary}, out);
        return name;
    }
    if (is_comma(inner) || inner->kind == NODE_SELECTION) {
        Node *rest = is_comma(inner) ? inner->children[1] : chosen_arm(inner);
        if (is_comma(inner))
            lift_into(inner->children[0], (Sink){FATE_DISCARDED, NULL}, out);
        return lift_value(piece_replace(expression, piece_operand(rest)), out);
    }
    lift_operands(inner, out);
    piece_of(expression)->holds_call = false;
    return expression;
}

static Node *branch_into(Node *expression, Sink sink)
{
    Node *statements = new_sequence(expression);
    lift_into(expression, sink, statements);
    return statements;
}

/* As in `x = c ? x : f()`. Written out, `x = x` would draw a warning. */
static bool is_kept_as_it_is(const Node *arm, Sink sink)
{
    return sink.fate == FATE_STORED && piece_local(arm) == sink.local &&
           !node_unwrap(arm)->begins_in_macro && !sink.local->type->is_volatile;
}

static void lift_choice(Node *condition, Node *then, Node *otherwise, Sink sink, Node *out)
{
    if (is_kept_as_it_is(then, sink) || is_kept_as_it_is(otherwise, sink)) {
        bool keeps_then = is_kept_as_it_is(then, sink);
        piece_append(out, piece_if(keeps_then ? piece_negation(condition) : condition,
                                   branch_into(keeps_then ? otherwise : then, sink), NULL));
        return;
    }
    if (sink.fate != FATE_RETURNED) {
        piece_append(out,
                     piece_if(condition, branch_into(then, sink), branch_into(otherwise, sink)));
        return;
    }
    /* The arm with no call returns early, as a base case does. */
    bool swaps = holds_call(then) && !holds_call(otherwise);
    piece_append(out, piece_if(swaps ? piece_negation(condition) : condition,
                               branch_into(swaps ? otherwise : then, sink), NULL));
    lift_into(swaps ? then : otherwise, sink, out);
}

static void lift_conditional(Node *node, Sink sink, Node *out)
{
    Node *condition = lift_loose(node->children[0], out), *then = node->children[1];
    if (then->kind == NODE_EMPTY) {
        condition = operand_spill(condition, "tested", condition->type, out);
        then = piece_clone(condition);
    }
    lift_choice(condition, then, node->children[2], sink, out);
}

static void lift_logical(Node *node, Sink sink, Node *out)
{
    Member *member = piece_of(node)->member;
    Node *left = lift_loose(node->children[0], out), *right = node->children[1];
    if (sink.fate == FATE_DISCARDED) {
        piece_append(out, piece_if(node->op == OP_AND ? left : piece_negation(left),
                                   branch_into(right, sink), NULL));
        return;
    }
    if (!site_returns_truth(right))
        right = piece_truth(right);
    Node *early = piece_integer(member, node->op == OP_OR);
    lift_choice(left, node->op == OP_AND ? right : early, node->op == OP_AND ? early : right, sink,
                out);
}

static void lift_statement_expression(Node *node, Sink sink, Node *out)
{
    Node *block = node->children[0], *last = piece_last_statement(block);
    piece_append(out, block);
    if (last && last->kind == NODE_EXPRESSION_STATEMENT &&
        (sink.fate == FATE_STORED || !last->begins_in_macro)) {
        Node *place = piece_vacate(last);
        lift_into(last->children[0], sink, place);
    }
    lift_statement(block);
}

static void deliver(Node *value, Sink sink, Node *out)
{
    Member *member = piece_of(value)->member;
    if (sink.fate == FATE_RETURNED)
        piece_append(out, piece_return(member, value));
    else if (sink.fate == FATE_STORED)
        piece_append(out, piece_assign(piece_name(sink.local), value, sink.local->type));
    else if (node_is_store(node_unwrap(value)) || node_unwrap(value)->kind == NODE_CALL ||
             value->type->kind == TYPE_VOID)
        piece_append(out, piece_statement(value));
    else if (!piece_of(value)->is_made || value->count > 0)
        piece_append(out, piece_make(member, NODE_EXPRESSION_STATEMENT, "(void)@;",
                                     piece_operand(value), NULL));
}

/* Whether the parts of `node` can go to the sink without being converted to its own type first. */
static bool passes_through(const Node *node, Sink sink)
{
    const Type *wanted =
        sink.fate == FATE_STORED ? sink.local->type : piece_of(node)->member->function->result;
    if (sink.fate != FATE_DISCARDED && node->kind == NODE_CONDITIONAL && node->type->identity &&
        node->children[1]->kind != NODE_EMPTY && !piece_has_sure_type(node) &&
        !piece_arms_suit(node, wanted))
        return false;
    if (sink.fate == FATE_DISCARDED || is_logical(node) || node->type == wanted ||
        types_agree(piece_of(node)->member, node->type, wanted))
        return node->kind != NODE_STATEMENT_EXPRESSION || sink.fate != FATE_RETURNED;
    if (node->kind == NODE_STATEMENT_EXPRESSION)
        return !node->type->identity && sink.fate == FATE_STORED;
    /* Integer conversions that only widen on the way change nothing. */
    return node->kind == NODE_CONDITIONAL &&
           ((!node->type->identity &&
             (wanted->kind == TYPE_POINTER || wanted->kind == TYPE_RECORD)) ||
            (node->type->kind == TYPE_POINTER && wanted->kind == TYPE_POINTER) ||
            (type_equals(node->type, &INT_TYPE) && wanted->kind != TYPE_FLOATING));
}

/* A call that pauses a task stores a dummy first, which the callee must not see. */
static bool is_watched(const Local *local)
{
    return local && local->is_addressed && local->member->draft->protocol == PROTOCOL_TASK;
}

static void lift_into(Node *expression, Sink sink, Node *out)
{
    Node *node = node_unwrap(expression);
    bool is_cast_away = node->kind == NODE_CAST && node->type->kind == TYPE_VOID;
    Local *assigned = node->kind == NODE_ASSIGNMENT && node->op == OP_NONE
                          ? piece_local(node->children[0])
                          : NULL;
    if (!holds_call(expression)) {
        deliver(expression, sink, out);
    } else if (is_cast_away || (node->kind == NODE_SELECTION && !is_undecided(node))) {
        lift_into(is_cast_away ? node->children[0] : chosen_arm(node), sink, out);
    } else if (is_comma(node)) {
        lift_into(node->children[0], (Sink){FATE_DISCARDED, NULL}, out);
        lift_into(node->children[1], sink, out);
    } else if (assigned && sink.fate == FATE_DISCARDED && !node->begins_in_macro) {
        lift_into(node->children[1], (Sink){FATE_STORED, assigned}, out);
    } else if (piece_of(node)->targets && sink.fate != FATE_RETURNED &&
               passes_through(node, sink) && !is_watched(sink.local) &&
               !piece_may_need_conversion(node, sink.local)) {
        lift_operands(node, out);
        site_add(node, sink.local, out);
    } else if (node->kind == NODE_STATEMENT_EXPRESSION && !node->type->identity &&
               sink.fate == FATE_RETURNED) {
        Member *member = piece_of(node)->member;
        Local *returned =
            local_temporary(member, "returned", member->function->result, piece_offset(node));
        lift_statement_expression(node, (Sink){FATE_STORED, returned}, out);
        deliver(piece_name(returned), sink, out);
    } else if (!orders_call(node) || !passes_through(node, sink)) {
        deliver(lift_loose(expression, out), sink, out);
    } else if (node->kind == NODE_CONDITIONAL) {
        lift_conditional(node, sink, out);
    } else if (is_logical(node)) {
        lift_logical(node, sink, out);
    } else {
        lift_statement_expression(node, sink, out);
    }
}

static void lift_variable(Node *variable)
{
    Local *local = piece_of(variable)->local;
    Member *member = local->member;
    Node *declaration = declaration_isolate(variable);
    variable = declaration->children[0];
    Node *value = variable->children[0];
    Node *place = piece_vacate(declaration);
    for (uint32_t i = 1; i < variable->count; i++)
        lift_value(variable->children[i], place);
    bool is_list = value->kind == NODE_INITIALIZER_LIST || local->type->kind == TYPE_ARRAY;
    Node *inner = node_unwrap(value);
    if (!is_list && holds_call(value) &&
        (piece_of(inner)->targets || orders_call(inner) || piece_mentions(value, local))) {
        piece_replace(value, piece_absent(member));
        piece_append(place, declaration);
        lift_into(value, (Sink){FATE_STORED, local}, place);
    } else {
        FOR_EACH (Declared, declared, local->declarations)
            if (declared->variable == variable && !piece_mentions(value, local))
                declared->lifted = piece_of(variable)->origin->span;
        lift_value(value, place);
        piece_append(place, declaration);
    }
    piece_of(declaration)->holds_call = piece_of(variable)->holds_call = false;
}

static void lift_declaration(Node *declaration)
{
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    Node *first = NULL;
    FOR_EACH_CHILD (part, declaration)
        if (!first && holds_call(part))
            first = part;
    if (!first)
        return;
    Node *parts = piece_of(declaration)->is_made ? declaration : declaration_isolate(first)->parent;
    FOR_EACH_NODE (node, parts)
        if (node->kind == NODE_VARIABLE && holds_call(node) &&
            (node->parent == parts || node->parent->parent == parts))
            g_ptr_array_add(variables, node);
    FOR_EACH (Node, variable, variables)
        lift_variable(variable);
}

/* Returns the label that the loop's `continue`s now go to, or an empty statement. */
static Node *redirect_continues(Node *loop, Node *body)
{
    Member *member = piece_of(loop)->member;
    g_autoptr(GPtrArray) jumps = g_ptr_array_new();
    FOR_EACH_NODE (node, body)
        if (node->kind == NODE_CONTINUE && piece_jump_target(node) == loop)
            g_ptr_array_add(jumps, node);
    member_reveal_jumps(member, loop->span);
    if (jumps->len == 0)
        return piece_absent(member);
    const char *label = draft_local_name(member->draft, "next_round");
    bool is_always_used = false;
    FOR_EACH (Node, jump, jumps) {
        is_always_used |= member_branch_at(member, jump->span.begin) ==
                          member_branch_at(member, loop->span.begin);
        piece_require_own_text(jump);
        piece_replace(jump, piece_goto(member, label));
    }
    if (is_always_used)
        return piece_label(member, label);
    /* Under some flags the label would be unused, and draw a warning. */
    return piece_list(member, NODE_SEQUENCE, piece_goto(member, label), piece_label(member, label),
                      NULL);
}

static void append_exit_test(Node *condition, Node *out)
{
    Member *member = piece_of(condition)->member;
    Node *test = lift_loose(condition, out);
    piece_append(out, piece_if(piece_negation(test), piece_jump(member, NODE_BREAK), NULL));
}

static void lift_loop(Node *loop)
{
    Member *member = piece_of(loop)->member;
    bool is_for = loop->kind == NODE_FOR, is_do = loop->kind == NODE_DO;
    if (is_for && holds_call(loop->children[0])) {
        Node *start = loop->children[0];
        loop_move_start_out(loop);
        lift_statement(start);
    }
    uint32_t body_position = is_do ? 0 : loop->count - 1;
    Node *condition = loop->children[is_for || is_do ? 1 : 0];
    Node *step = is_for && holds_call(loop->children[2]) ? loop->children[2] : NULL;
    lift_statement(loop->children[body_position]);
    if (!holds_call(condition) && !step)
        return;
    Node *body = loop->children[body_position];
    Node *label = step || is_do ? redirect_continues(loop, body) : piece_absent(member);
    body = loop->children[body_position];
    Node *round = piece_replace(body, piece_list(member, NODE_BLOCK, NULL));
    if (holds_call(condition) && !is_do)
        append_exit_test(piece_take(condition), round);
    piece_append(round, piece_unbraced(body));
    piece_append(round, label);
    if (step)
        lift_into(piece_take(step), (Sink){FATE_DISCARDED, NULL}, round);
    if (is_do)
        append_exit_test(piece_take(condition), round);
    if (!is_for) {
        piece_replace(loop, piece_forever(round));
        return;
    }
    for (uint32_t i = 1; i <= 2; i++)
        if (loop->children[i]->kind == NODE_SEQUENCE)
            piece_replace(loop->children[i], piece_absent(member));
}

static void lift_head(Node *statement)
{
    Node *head = statement->children[0];
    for (uint32_t i = 1; i < statement->count; i++)
        lift_statement(statement->children[i]);
    if (!holds_call(head))
        return;
    Node *place = piece_vacate(statement);
    /* `if (a && f()) ...` needs no flag where there is no else. */
    while (statement->kind == NODE_IF && piece_is_absent(statement->children[2]) &&
           head->kind == NODE_BINARY && head->op == OP_AND && holds_call(head->children[1])) {
        Node *inner = new_sequence(head);
        piece_append(place, piece_if(lift_loose(head->children[0], place), inner, NULL));
        head = piece_replace(head, head->children[1]);
        place = inner;
    }
    lift_value(head, place);
    piece_append(place, statement);
}

static void lift_return(Node *statement)
{
    Member *member = piece_of(statement)->member;
    Node *place = piece_vacate(statement);
    bool has_value = member_returns_value(member);
    lift_into(statement->children[0], (Sink){has_value ? FATE_RETURNED : FATE_DISCARDED, NULL},
              place);
    if (!has_value)
        piece_append(place, piece_return(member, NULL));
}

static void lift_statement(Node *statement)
{
    if (!holds_call(statement))
        return;
    piece_of(statement)->holds_call = false;
    switch (statement->kind) {
    case NODE_EXPRESSION_STATEMENT:
        if (!piece_of(statement)->site)
            lift_into(statement->children[0], (Sink){FATE_DISCARDED, NULL},
                      piece_vacate(statement));
        break;
    case NODE_DECLARATION:
        lift_declaration(statement);
        break;
    case NODE_RETURN:
        lift_return(statement);
        break;
    case NODE_WHILE:
    case NODE_DO:
    case NODE_FOR:
        lift_loop(statement);
        break;
    case NODE_IF:
    case NODE_SWITCH:
    case NODE_COMPUTED_GOTO:
        lift_head(statement);
        break;
    case NODE_ASM:
        member_refuse(
            piece_of(statement)->member, statement->span.begin,
            "the call is an operand of an asm statement; put its value in a variable first");
        break;
    default:
        for (uint32_t i = 0; i < statement->count; i++)
            lift_statement(statement->children[i]);
    }
}

/* `x = x;` draws a warning once it is no longer inside the macro that made it. */
static void drop_self_assignments(Member *member)
{
    FOR_EACH_NODE (node, member->body) {
        Local *local = node->kind == NODE_ASSIGNMENT && node->op == OP_NONE
                           ? piece_local(node->children[0])
                           : NULL;
        if (local && local == piece_local(node->children[1]) && !local->type->is_volatile &&
            !node->begins_in_macro && !node->ends_in_macro &&
            node->parent->kind == NODE_EXPRESSION_STATEMENT)
            node = piece_replace(node,
                                 piece_make(member, NODE_CAST, "(void)@", piece_name(local), NULL));
    }
}

void member_lift_calls(Member *self)
{
    drop_self_assignments(self);
    member_mark_calls(self);
    lift_statement(self->body);
    member_list_sites(self);
}
