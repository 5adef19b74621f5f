#include "rewriters/strategies/flatten.h"

#include "rewriters/lowering/order.h"
#include "rewriters/lowering/sites.h"
#include "rewriters/shortcuts/tail.h"
#include "rewriters/strategies/textbook.h"

#include <string.h>

static void mark_entered(Flat *self, Node *node)
{
    while (node && g_hash_table_add(self->entered, node))
        node = node->parent;
}

Node *piece_enclosing(Node *node, NodeKind first, NodeKind last)
{
    while (node && (node->kind < first || node->kind > last))
        node = node->parent;
    return node;
}

static Node *outermost_expression(const Node *node)
{
    Node *found = NULL;
    for (Node *outer = node->parent; outer; outer = outer->parent)
        if (outer->kind == NODE_STATEMENT_EXPRESSION)
            found = outer;
    return found;
}

/* No case can be inside an expression, so the user's labels there stay, with their jumps. */
static bool is_local_to_expression(const Node *node)
{
    if (node->kind != NODE_LABEL && node->kind != NODE_GOTO && node->kind != NODE_LABEL_ADDRESS)
        return false;
    const Node *expression = outermost_expression(node);
    FOR_EACH_NODE (label, expression)
        if (label->kind == NODE_LABEL && strcmp(label->name, node->name) == 0)
            return true;
    return false;
}

GPtrArray *flat_collect(Arena *arena, Node *root, bool labels)
{
    GPtrArray *found = arena_list(arena);
    FOR_EACH_NODE (node, root)
        if ((labels ? node->kind == NODE_LABEL
                    : node->kind == NODE_GOTO || node->kind == NODE_COMPUTED_GOTO ||
                          node->kind == NODE_LABEL_ADDRESS) &&
            !is_local_to_expression(node))
            g_ptr_array_add(found, node);
    return found;
}

/* Nor can a loop there be taken apart. A jump out of it sets a flag and breaks, one loop or switch
 * at a time. */
static void leave_expression_loops(Node *jump, GPtrArray *declarations)
{
    Member *member = piece_of(jump)->member;
    const Node *expression = outermost_expression(jump);
    while (expression && node_is_inside(piece_enclosing(jump, NODE_WHILE, NODE_FOR), expression)) {
        const char *flag = draft_local_name(member->draft, "is_leaving");
        g_ptr_array_add(declarations, piece_line(member, "int %s = 0;", flag));
        Node *left = piece_enclosing(jump, NODE_WHILE, NODE_SWITCH);
        piece_require_own_text(jump);
        piece_replace(jump, piece_list(member, NODE_SEQUENCE, piece_line(member, "%s = 1;", flag),
                                       piece_jump(member, NODE_BREAK), NULL));
        jump = piece_goto(member, jump->name);
        Node *onward =
            piece_list(member, NODE_BLOCK, piece_line(member, "%s = 0;", flag), jump, NULL);
        Node *out = piece_vacate(left);
        piece_append(out, left);
        piece_append(out, piece_if(piece_text(member, "%s", flag), onward, NULL));
    }
}

static void find_entered(Flat *self, Node *root)
{
    FOR_EACH_NODE (node, root) {
        if (is_local_to_expression(node))
            continue;
        if (node->kind == NODE_LABEL)
            mark_entered(self, node);
        if (node->kind == NODE_GOTO || node->kind == NODE_COMPUTED_GOTO)
            mark_entered(self, piece_enclosing(node, NODE_WHILE, NODE_FOR));
    }
    FOR_EACH_NODE (node, root)
        if ((node->kind == NODE_CASE || node->kind == NODE_DEFAULT) &&
            g_hash_table_contains(self->entered, piece_enclosing(node, NODE_SWITCH, NODE_SWITCH)))
            mark_entered(self, node);
}

static Node *new_label(const Node *statement, const char *name, const char *remark)
{
    Member *member = piece_of(statement)->member;
    uint32_t offset = piece_offset(statement);
    const char *label = arena_format(member->draft->arena, "%s_%u", name,
                                     session_line(member->draft->session, member->source, offset));
    return textbook_label(member, draft_local_name(member->draft, label), offset, remark);
}

static Node *jump_to(const Node *label)
{
    return piece_goto(piece_of(label)->member, label->name);
}

static void redirect(Node *statement, NodeKind kind, const Node *label)
{
    g_autoptr(GPtrArray) jumps = g_ptr_array_new();
    FOR_EACH_NODE (node, statement)
        if (node->kind == kind && piece_jump_target(node) == statement)
            g_ptr_array_add(jumps, node);
    FOR_EACH (Node, jump, jumps) {
        piece_require_own_text(jump);
        piece_replace(jump, jump_to(label));
    }
}

static void flatten(Flat *self, Node *statement);

/* A part of a statement that has been taken apart, as statements of the one flat list. */
static void append_part(Flat *self, Node *out, Node *part)
{
    piece_append(out, piece_unbraced(part));
    flatten(self, part);
}

static void append_join(Flat *self, Node *out, Node *label)
{
    piece_append(out, label);
    g_ptr_array_add(self->joins, label);
}

static void flatten_if(Flat *self, Node *statement)
{
    Node *then = statement->children[1], *otherwise = statement->children[2];
    Node *end = new_label(statement, "end_if", "after the if"), *out = piece_vacate(statement);
    Node *condition = statement->children[0];
    if (!g_hash_table_contains(self->entered, then)) {
        Member *member = piece_of(statement)->member;
        Node *early = piece_list(member, NODE_SEQUENCE, piece_unbraced(then),
                                 piece_ends_in_jump(then) ? NULL : jump_to(end), NULL);
        piece_append(out, piece_if(condition, early, NULL));
    } else {
        Node *other = piece_is_absent(otherwise)
                          ? end
                          : new_label(statement, "else", "the condition is false");
        bool is_closed = piece_ends_in_jump(then);
        piece_append(out, piece_if(piece_negation(condition), jump_to(other), NULL));
        append_part(self, out, then);
        if (other != end && !is_closed)
            piece_append(out, jump_to(end));
        if (other != end)
            append_join(self, out, other);
    }
    append_part(self, out, otherwise);
    append_join(self, out, end);
}

static void flatten_loop(Flat *self, Node *loop)
{
    bool is_for = loop->kind == NODE_FOR, is_do = loop->kind == NODE_DO;
    Node *top = new_label(loop, "loop", "a round of the loop"),
         *end = new_label(loop, "end_loop", "after the loop");
    Node *step = is_for || is_do ? new_label(loop, "step", "the end of a round") : top;
    redirect(loop, NODE_BREAK, end);
    redirect(loop, NODE_CONTINUE, step);
    Node *out = piece_vacate(loop), *condition = loop->children[is_for || is_do ? 1 : 0];
    const char *start = is_for ? piece_of(loop->children[0])->pattern : NULL;
    if (is_for && loop->children[0]->kind != NODE_EMPTY && g_strcmp0(start, ";") != 0)
        piece_append(out, loop->children[0]);
    piece_append(out, top);
    if (!is_do && condition->kind != NODE_EMPTY)
        piece_append(out, piece_if(piece_negation(condition), jump_to(end), NULL));
    append_part(self, out, loop->children[is_do ? 0 : loop->count - 1]);
    if (step != top)
        append_join(self, out, step);
    if (is_for && loop->children[2]->kind != NODE_EMPTY)
        piece_append(out, piece_statement(loop->children[2]));
    piece_append(out, is_do ? piece_if(condition, jump_to(top), NULL) : jump_to(top));
    append_join(self, out, end);
}

Node *flat_next_is(const Flat *self, Member *member, const char *label)
{
    g_hash_table_add(self->targets, (void *)label);
    return piece_line(member, "%s = %s;", self->next, draft_constant(member->draft, label));
}

/* Puts `label` in place of one of the user's, before any statement that it holds. */
static void replace_label(Flat *self, Node *old, Node *label)
{
    Node *statement = old->children[old->count - 1];
    piece_require_own_text(old);
    Node *out = piece_vacate(old);
    piece_append(out, label);
    mark_entered(self, out);
    piece_append(out, statement);
}

static bool says_fallthrough(const Member *member, int index)
{
    Token token = tokens_at(member->tokens, index);
    Macro *macro = macros_find_token(member->macros, token);
    GHashTable *words = macro ? macros_facts(member->macros, macro)->words : NULL;
    return token_is_any(token, "fallthrough __fallthrough__") ||
           (words && (g_hash_table_contains(words, "fallthrough") ||
                      g_hash_table_contains(words, "__fallthrough__")));
}

/* The attribute must stand just before a case, and soon none follows it. A macro for it may be
 * empty or a cast to void in this parse, and the attribute for another compiler. */
static void drop_fallthrough_mark(Node *statement)
{
    Member *member = piece_of(statement)->member;
    int first = tokens_find(member->tokens, statement->span.begin),
        end = tokens_find(member->tokens, statement->span.end);
    bool is_mark = false;
    if (statement->kind == NODE_EMPTY)
        for (int i = first; i < end; i++)
            is_mark |= says_fallthrough(member, i);
    else
        is_mark = statement->begins_in_macro && end == first + 2 && says_fallthrough(member, first);
    if (is_mark)
        piece_vacate(statement);
    else if (statement->kind == NODE_EMPTY && says_fallthrough(member, first - 1))
        member_replace_text(member, member->tokens.items[first - 1].span, "");
}

static void drop_fallthrough_marks(Node *owner)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    FOR_EACH_NODE (node, owner)
        if ((node->kind == NODE_EMPTY || node->kind == NODE_EXPRESSION_STATEMENT ||
             node->kind == NODE_DO) &&
            !piece_of(node)->is_made && !piece_is_absent(node) &&
            piece_enclosing(node, NODE_SWITCH, NODE_SWITCH) == owner)
            g_ptr_array_add(candidates, node);
    FOR_EACH (Node, candidate, candidates)
        drop_fallthrough_mark(candidate);
}

static void flatten_switch(Flat *self, Node *statement)
{
    Member *member = piece_of(statement)->member;
    drop_fallthrough_marks(statement);
    Node *end = new_label(statement, "end_switch", "after the switch");
    redirect(statement, NODE_BREAK, end);
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    FOR_EACH_NODE (node, statement)
        if ((node->kind == NODE_CASE || node->kind == NODE_DEFAULT) &&
            piece_enclosing(node, NODE_SWITCH, NODE_SWITCH) == statement)
            g_ptr_array_add(cases, node);
    Node *choices = piece_list(member, NODE_BLOCK, NULL);
    bool has_default = false;
    FOR_EACH (Node, old, cases) {
        Node *label = new_label(old, "case", "a case of the switch"),
             *choice = piece_case(member, NULL);
        has_default |= old->kind == NODE_DEFAULT;
        if (old->kind == NODE_CASE)
            choice = piece_make(member, NODE_DEFAULT,
                                old->children[1]->kind == NODE_EMPTY ? "case @@:" : "case @ ... @:",
                                old->children[0], old->children[1], NULL);
        choice = piece_list(member, NODE_SEQUENCE, choice, flat_next_is(self, member, label->name),
                            piece_jump(member, NODE_BREAK), NULL);
        piece_append(choices, piece_within(choice, member_branch_at(member, old->span.begin),
                                           member_branch_at(member, statement->span.begin)));
        replace_label(self, old, label);
    }
    if (!has_default)
        piece_append(choices, piece_list(member, NODE_SEQUENCE, piece_case(member, NULL),
                                         piece_jump(member, NODE_BREAK), NULL));
    Node *out = piece_vacate(statement);
    piece_append(out, flat_next_is(self, member, end->name));
    piece_append(out, piece_switch(statement->children[0], choices));
    piece_append(out, piece_goto(member, ""));
    append_part(self, out, statement->children[1]);
    append_join(self, out, end);
}

/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
static void flatten(Flat *self, Node *statement)
{
    Member *member = piece_of(statement)->member;
    if (!g_hash_table_contains(self->entered, statement))
        return;
    if (statement->kind >= NODE_WHILE && statement->kind <= NODE_SWITCH)
        member_reveal_jumps(member, statement->span);
    if (statement->kind == NODE_IF) {
        flatten_if(self, statement);
    } else if (node_is_loop(statement)) {
        flatten_loop(self, statement);
    } else if (statement->kind == NODE_SWITCH) {
        flatten_switch(self, statement);
    } else if (statement->kind == NODE_BLOCK || statement->kind == NODE_SEQUENCE ||
               statement->kind == NODE_ALTERNATIVES) {
        if (statement->kind == NODE_BLOCK)
            piece_contents(statement);
        for (uint32_t i = 0; i < statement->count; i++)
            flatten(self, statement->children[i]);
    } else if (statement->kind != NODE_LABEL) {
        member_refuse(member, piece_offset(statement),
                      "a computed goto here leaves a loop in a statement expression, which the "
                      "textbook style cannot express; use the default style");
    } else if (!piece_of(statement)->is_made) {
        Node *inner = statement->children[0];
        replace_label(self, statement,
                      textbook_label(member, statement->name, statement->span.begin, "a label"));
        flatten(self, inner);
    }
}

bool label_is_fenced(const Node *label)
{
    for (const Node *node = label; node->parent && node->parent->kind == NODE_SEQUENCE;
         node = node->parent) {
        for (uint32_t i = node->position; i-- > 0;) {
            const Node *before = node->parent->children[i];
            if (before->kind == NODE_SEQUENCE ? piece_last_statement(before) != NULL
                                              : !piece_is_absent(before))
                return piece_ends_in_jump(before);
        }
    }
    return false;
}

/* A join that leads straight to another label would be a case that does nothing. */
static void skip_join(const Flat *self, const Node *join, const GPtrArray *jumps)
{
    Node *after = piece_next_statement(join);
    if (!after || !piece_of(after)->is_made || !member_is_fully_known(piece_of(join)->member) ||
        (after->kind != NODE_LABEL && after->kind != NODE_GOTO) ||
        strcmp(after->name, join->name) == 0)
        return;
    FOR_EACH (Node, jump, jumps)
        if (jump->kind == NODE_GOTO && strcmp(jump->name, join->name) == 0)
            jump->name = after->name;
    if (after->kind == NODE_GOTO && label_is_fenced(join) &&
        !g_hash_table_contains(self->targets, join->name))
        piece_vacate(after);
}

void flat_take_apart(Flat *self, Node *statements, GPtrArray *declarations)
{
    Arena *arena = piece_of(statements)->member->draft->arena;
    self->entered = arena_map_by_address(arena);
    self->joins = arena_list(arena);
    GPtrArray *jumps = flat_collect(arena, statements, false);
    FOR_EACH (Node, jump, jumps)
        if (jump->kind == NODE_GOTO)
            leave_expression_loops(jump, declarations);
    find_entered(self, statements);
    flatten(self, statements);
    jumps = flat_collect(arena, statements, false);
    FOR_EACH (const Node, join, self->joins)
        skip_join(self, join, jumps);
}
