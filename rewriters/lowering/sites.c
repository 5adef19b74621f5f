#include "rewriters/lowering/sites.h"

#include "rewriters/lowering/declarator.h"
#include "rewriters/lowering/order.h"

#include <string.h>

static bool is_simple_statement(const Node *node)
{
    return node->kind == NODE_EXPRESSION_STATEMENT || node->kind == NODE_RETURN ||
           node->kind == NODE_DECLARATION;
}

/* An #if inside the expression of a call could change what runs before it, or whether it runs. */
static void deal_with_conditionals_around(Member *member, const Node *call)
{
    const Node *whole = call;
    while (node_is_expression(whole->parent) || whole->parent->kind == NODE_VARIABLE)
        whole = whole->parent;
    bool is_simple = is_simple_statement(whole->parent) && whole->parent->parent->kind != NODE_FOR;
    Span span = whole->parent->span;
    if (!is_simple) {
        Tokens tokens = member->tokens;
        int before = tokens_find(tokens, whole->span.begin) - 1,
            after = tokens_find(tokens, whole->span.end);
        span = (Span){tokens_at(tokens, before).span.begin, tokens_at(tokens, after).span.end};
    }
    FOR_EACH (const Branch, branch, member->opaque) {
        Span group = branch->group->span;
        if (group.begin >= span.end || group.end <= span.begin || span_covers(group, span))
            continue;
        if (is_simple && span_covers(span, group))
            member_distribute(member, branch->group, span);
        else
            member_exclude(member, branch);
    }
}

/* Under other flags a macro among the arguments may stand for more of them, or fewer. */
static void reveal_argument_lists(Member *member, const Node *call)
{
    Tokens tokens = member->tokens;
    int end = tokens_find(tokens, call->span.end) - 1;
    for (int i = tokens_find(tokens, call->children[0]->span.end) + 1; i < end; i++) {
        Macro *macro = macros_find_token(member->macros, tokens.items[i]);
        const Invocation *invocation =
            macro ? source_invocation_at(member->source, tokens.items[i].span.begin) : NULL;
        if (invocation && macro_has_alternatives(macro) &&
            macros_facts(member->macros, macro)->has_list)
            member_expand(member, invocation->span);
        if (tokens_is(tokens, i, "( [ {"))
            i = tokens_closer(tokens, i);
    }
}

/* OpenMP and OpenACC make a function of the statement after a pragma, which no jump may enter. */
static void refuse_parallel_call(Member *member, const Node *call)
{
    for (const Node *outer = call; outer->parent; outer = outer->parent) {
        Token before =
            tokens_at(member->tokens, tokens_find(member->tokens, outer->span.begin) - 1);
        if (before.kind != TOKEN_DIRECTIVE)
            continue;
        Tokens words = tokens_read(member->draft->arena, member->source->text,
                                   (Span){before.span.begin + 1, before.span.end});
        if (tokens_is(words, 0, "pragma") && tokens_is(words, 1, "omp acc") &&
            !tokens_is(words, 2, "taskwait taskyield barrier flush"))
            member_refuse(member, before.span.begin,
                          "this pragma may run the call in another thread, which a loop cannot do");
    }
}

void member_mark_calls(Member *self)
{
    FOR_EACH_NODE (node, self->body) {
        if (!piece_of(node)->targets)
            continue;
        for (Node *outer = node; outer && !piece_of(outer)->holds_call; outer = outer->parent)
            piece_of(outer)->holds_call = true;
        deal_with_conditionals_around(self, node);
        refuse_parallel_call(self, node);
        /* The call's own tokens are dropped, so no macro may hold them, nor choose the callee. */
        const Invocation *last = source_invocation_at(self->source, node->span.end - 1);
        const Invocation *first = source_invocation_at(self->source, node->span.begin);
        if (last)
            member_expand(self, last->span);
        else if (first && (member_hides_code_in(self, first->span) ||
                           macros_any_varies_in(self->macros, self->source, first->span)))
            member_expand(self, first->span);
        else
            reveal_argument_lists(self, node);
    }
}

static uint32_t reach_of(const Member *member, const Node *call)
{
    uint32_t reach = call->span.begin;
    for (const Node *outer = piece_of(call)->origin; outer; outer = outer->parent)
        if (node_is_loop(outer) || node_is_expression(outer) || is_simple_statement(outer))
            reach = outer->span.begin;
    bool is_active = branch_is_active(member_branch_at(member, call->span.begin), member->branch);
    return g_hash_table_contains(member->words, "goto") || !is_active ? 0 : reach;
}

static Node *call_statement(Node *call, Local *destination)
{
    return destination ? piece_assign(piece_name(destination), call, destination->type)
                       : piece_statement(call);
}

static Node *site_statement(Node *call, const Node *original, const Function *target,
                            Local *destination)
{
    Member *caller = piece_of(call)->member;
    Draft *draft = caller->draft;
    Site *site = ARENA_NEW(draft->arena, Site, 1);
    *site = (Site){.caller = caller,
                   .target = target,
                   .callee = g_hash_table_lookup(draft->members_by_function, target),
                   .call = call,
                   .statement = call_statement(call, destination),
                   .destination = destination,
                   .offset = original->span.begin,
                   .reach = reach_of(caller, original),
                   .branch = member_branch_at(caller, original->span.begin),
                   .saved = arena_list(draft->arena)};
    uint32_t count = call->count - 1;
    if (!function_takes(target, count))
        member_refuse(caller, site->offset, "the call has %u arguments, but '%s' takes %u", count,
                      target->name, target->parameter_count);
    piece_of(site->statement)->site = site;
    return site->statement;
}

static Node *call_of(Node *callee, const Node *like)
{
    Member *member = piece_of(like)->member;
    GString *pattern = g_string_append(arena_string(member->draft->arena), "@(");
    Node *call = piece_make(member, NODE_CALL, NULL, callee, NULL);
    for (uint32_t i = 1; i < like->count; i++) {
        g_string_append(pattern, i > 1 ? ", @" : "@");
        piece_append(call, piece_clone(like->children[i]));
    }
    piece_of(call)->pattern = g_string_append_c(pattern, ')')->str;
    call->type = call->converted = like->type;
    return call;
}

static bool is_trivial(const Node *operand)
{
    const Local *local = piece_local(operand);
    return (local && !local->is_addressed) || operand->kind == NODE_CONSTANT ||
           operand->kind == NODE_STRING;
}

static void add_indirect(Node *call, Local *destination, Node *out)
{
    Member *member = piece_of(call)->member;
    Node *pointer = node_unwrap(call->children[0]);
    while (pointer->kind == NODE_UNARY && pointer->op == OP_DEREFERENCE &&
           pointer->type->kind == TYPE_FUNCTION)
        pointer = node_unwrap(pointer->children[0]);
    if (!is_trivial(pointer))
        pointer = operand_spill(pointer, "callee", pointer->converted, out);
    for (uint32_t turn = 1; turn < call->count; turn++) {
        Node *argument = call->children[operand_in_turn(call, turn)];
        if (!is_trivial(argument))
            operand_spill(argument, "argument", argument->converted, out);
    }
    Node *rest = call_statement(call_of(piece_clone(pointer), call), destination);
    const GPtrArray *targets = piece_of(call)->targets;
    for (guint i = targets->len; i-- > 0;) {
        const Function *target = ((const Call *)targets->pdata[i])->callee;
        Node *test = piece_make(member, NODE_BINARY, "@ == @", piece_clone(pointer),
                                piece_text(member, "%s", target->name), NULL);
        test->op = OP_EQUAL;
        Node *direct = call_of(piece_text(member, "%s", target->name), call);
        rest = piece_if(test, site_statement(direct, call, target, destination), rest);
        g_ptr_array_add(member->compared, (void *)target);
    }
    piece_append(out, rest);
}

void site_add(Node *call, Local *destination, Node *out)
{
    const Call *first = piece_of(call)->targets->pdata[0];
    if (first->is_indirect)
        add_indirect(call, destination, out);
    else
        piece_append(out, site_statement(call, call, first->callee, destination));
}

/* `left`, for `height(tree->left)`. */
static const char *field_passed(const Node *call)
{
    for (uint32_t i = 1; i < call->count; i++) {
        const Node *argument = node_unwrap(call->children[i]);
        if (argument->kind == NODE_SUBSCRIPT)
            argument = node_unwrap(argument->children[0]);
        if (argument->kind == NODE_MEMBER && argument->type->kind != TYPE_INTEGER)
            return argument->name;
    }
    return NULL;
}

void member_list_sites(Member *self)
{
    FOR_EACH_NODE (node, self->body) {
        Site *site = piece_of(node)->site;
        if (!site)
            continue;
        const char *topic = site->destination && !site->destination->is_temporary
                                ? site->destination->name
                                : field_passed(site->call);
        site->label =
            draft_local_name(self->draft, arena_format(self->draft->arena, "after_%s",
                                                       topic ? topic : site->target->name));
        g_ptr_array_add(self->sites, site);
    }
}

const char *site_value_name(const Node *expression)
{
    const Piece *piece = piece_of(expression);
    if (!piece->targets)
        return expression->kind == NODE_BINARY ? "holds" : "chosen";
    const Call *call = piece->targets->pdata[0];
    const char *field = field_passed(expression);
    return arena_format(piece->member->draft->arena, "%s_result",
                        field               ? field
                        : call->is_indirect ? "call"
                                            : call->callee->name);
}

void site_copy_result_declarator(Local *temporary, const Node *expression)
{
    const GPtrArray *targets = piece_of(expression)->targets;
    Member *callee = targets ? g_hash_table_lookup(temporary->member->draft->members_by_function,
                                                   ((const Call *)targets->pdata[0])->callee)
                             : NULL;
    if (callee && callee->source == temporary->member->source)
        local_first_declared(temporary)->declarator = declarator_of_result(callee);
}

/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
static bool is_truth_if_calls_are(const Draft *draft, const Node *value)
{
    value = node_unwrap(value);
    if (value->kind == NODE_CONDITIONAL)
        return is_truth_if_calls_are(draft, value->children[1]) &&
               is_truth_if_calls_are(draft, value->children[2]);
    const Symbol *callee = value->kind == NODE_CALL ? node_callee(value) : NULL;
    return callee ? g_hash_table_contains(draft->members_by_function, callee->definition)
                  : node_is_expression(value) && !value->begins_in_macro && piece_is_truth(value);
}

bool site_returns_truth(const Node *expression)
{
    const Draft *draft = piece_of(expression)->member->draft;
    if (node_unwrap(expression)->kind != NODE_CALL || draft->is_large ||
        draft_counts_calls(draft) || !is_truth_if_calls_are(draft, expression))
        return false;
    FOR_EACH (const Member, member, draft->members) {
        if (member->returning_macros->len > 0 ||
            directives_within(member->directives, member->function->span))
            return false;
        FOR_EACH_NODE (node, member->function->body)
            if (node->kind == NODE_RETURN && !is_truth_if_calls_are(draft, node->children[0]))
                return false;
    }
    return true;
}

void member_reveal_jumps(Member *self, Span span)
{
    FOR_EACH (const Span, invocation, self->jumping_macros)
        if (span_covers(span, *invocation))
            member_expand(self, *invocation);
    FOR_EACH (const Branch, branch, self->opaque) {
        int end = tokens_find(self->tokens, branch->content.end);
        for (int i = tokens_find(self->tokens, branch->content.begin); i < end; i++)
            if (span_covers(span, branch->content) &&
                tokens_is(self->tokens, i, "goto break continue case default"))
                member_exclude(self, branch);
    }
}
