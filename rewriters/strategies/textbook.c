#include "rewriters/strategies/textbook.h"

#include "rewriters/lowering/order.h"
#include "rewriters/lowering/sites.h"
#include "rewriters/strategies/placement.h"

#include <string.h>

struct Textbook {
    Member *member;
    const char *next, *type;
    GPtrArray *labels;
    GHashTable *listed;
    GHashTable *entered; /* the set of statements that hold a label */
    GHashTable *targets; /* the set of labels that some jump names */
    GHashTable *kept;    /* the set of labels that assembly code names, which must stay labels */
};

static void list_label(Textbook *self, const char *label)
{
    if (g_hash_table_add(self->listed, (void *)label))
        g_ptr_array_add(self->labels, (void *)label);
}

Textbook *textbook_new(Member *member, const GPtrArray *labels)
{
    Draft *draft = member->draft;
    Arena *arena = draft->arena;
    Textbook *self = ARENA_NEW(arena, Textbook, 1);
    *self =
        (Textbook){member,
                   draft_local_name(draft, "next"),
                   draft_local_name(draft, arena_format(arena, "%s_point", member->function->name)),
                   arena_list(arena),
                   arena_map_by_name(arena),
                   arena_map_by_address(arena),
                   arena_map_by_name(arena),
                   arena_map_by_name(arena)};
    FOR_EACH (char, label, labels) {
        list_label(self, label);
        g_hash_table_add(self->targets, label);
    }
    return self;
}

Node *textbook_label(Member *member, const char *label, uint32_t offset, const char *remark)
{
    Node *node = piece_label(member, label);
    Draft *draft = member->draft;
    piece_of(node)->remark =
        offset ? arena_format(draft->arena, "line %u: %s",
                              session_line(draft->session, member->source, offset), remark)
               : remark;
    return node;
}

Node *textbook_jump(const Textbook *self, Member *member, const char *point)
{
    return piece_list(member, NODE_SEQUENCE,
                      piece_line(member, "%s = (enum %s)%s;", self->next, self->type, point),
                      piece_goto(member, ""), NULL);
}

static void mark_entered(Textbook *self, Node *node)
{
    while (node && g_hash_table_add(self->entered, node))
        node = node->parent;
}

static Node *enclosing(Node *node, NodeKind first, NodeKind last)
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

static GPtrArray *collect(Arena *arena, Node *root, bool labels)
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
    while (expression && node_is_inside(enclosing(jump, NODE_WHILE, NODE_FOR), expression)) {
        const char *flag = draft_local_name(member->draft, "is_leaving");
        g_ptr_array_add(declarations, piece_line(member, "int %s = 0;", flag));
        Node *left = enclosing(jump, NODE_WHILE, NODE_SWITCH);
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

static void find_entered(Textbook *self, Node *root)
{
    FOR_EACH_NODE (node, root) {
        if (is_local_to_expression(node))
            continue;
        if (node->kind == NODE_LABEL)
            mark_entered(self, node);
        if (node->kind == NODE_GOTO || node->kind == NODE_COMPUTED_GOTO)
            mark_entered(self, enclosing(node, NODE_WHILE, NODE_FOR));
    }
    FOR_EACH_NODE (node, root)
        if ((node->kind == NODE_CASE || node->kind == NODE_DEFAULT) &&
            g_hash_table_contains(self->entered, enclosing(node, NODE_SWITCH, NODE_SWITCH)))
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

static void flatten(Textbook *self, Node *statement);

/* A part of a statement that has been taken apart, as statements of the one flat list. */
static void append_part(Textbook *self, Node *out, Node *part)
{
    piece_append(out, piece_unbraced(part));
    flatten(self, part);
}

static void flatten_if(Textbook *self, Node *statement)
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
            piece_append(out, other);
    }
    append_part(self, out, otherwise);
    piece_append(out, end);
}

static void flatten_loop(Textbook *self, Node *loop)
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
        piece_append(out, step);
    if (is_for && loop->children[2]->kind != NODE_EMPTY)
        piece_append(out, piece_statement(loop->children[2]));
    piece_append(out, is_do ? piece_if(condition, jump_to(top), NULL) : jump_to(top));
    piece_append(out, end);
}

static Node *next_is(const Textbook *self, Member *member, const char *label)
{
    g_hash_table_add(self->targets, (void *)label);
    return piece_line(member, "%s = %s;", self->next, draft_constant(member->draft, label));
}

/* Puts `label` in place of one of the user's, before any statement that it holds. */
static void replace_label(Textbook *self, Node *old, Node *label)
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
            enclosing(node, NODE_SWITCH, NODE_SWITCH) == owner)
            g_ptr_array_add(candidates, node);
    FOR_EACH (Node, candidate, candidates)
        drop_fallthrough_mark(candidate);
}

static void flatten_switch(Textbook *self, Node *statement)
{
    Member *member = piece_of(statement)->member;
    drop_fallthrough_marks(statement);
    Node *end = new_label(statement, "end_switch", "after the switch");
    redirect(statement, NODE_BREAK, end);
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    FOR_EACH_NODE (node, statement)
        if ((node->kind == NODE_CASE || node->kind == NODE_DEFAULT) &&
            enclosing(node, NODE_SWITCH, NODE_SWITCH) == statement)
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
        choice = piece_list(member, NODE_SEQUENCE, choice, next_is(self, member, label->name),
                            piece_jump(member, NODE_BREAK), NULL);
        piece_append(choices, piece_within(choice, member_branch_at(member, old->span.begin),
                                           member_branch_at(member, statement->span.begin)));
        replace_label(self, old, label);
    }
    if (!has_default)
        piece_append(choices, piece_list(member, NODE_SEQUENCE, piece_case(member, NULL),
                                         piece_jump(member, NODE_BREAK), NULL));
    Node *out = piece_vacate(statement);
    piece_append(out, next_is(self, member, end->name));
    piece_append(out, piece_switch(statement->children[0], choices));
    piece_append(out, piece_goto(member, ""));
    append_part(self, out, statement->children[1]);
    piece_append(out, end);
}

/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
static void flatten(Textbook *self, Node *statement)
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

static void convert_jump(Textbook *self, Node *jump)
{
    Member *member = piece_of(jump)->member;
    piece_require_own_text(jump);
    if (jump->kind == NODE_LABEL_ADDRESS) {
        g_hash_table_add(self->targets, (void *)jump->name);
        piece_replace(jump, piece_text(member, "((void *)(size_t)%s)",
                                       draft_constant(member->draft, jump->name)));
        return;
    }
    bool is_in_switch = enclosing(jump, NODE_SWITCH, NODE_SWITCH) != NULL;
    Node *out = piece_vacate(jump);
    if (jump->kind == NODE_COMPUTED_GOTO)
        piece_append(out, piece_make(member, NODE_OTHER,
                                     arena_format(member->draft->arena, "%s = (enum %s)(size_t)@;",
                                                  self->next, self->type),
                                     piece_operand(jump->children[0]), NULL));
    else if (*jump->name)
        piece_append(out, next_is(self, member, jump->name));
    piece_append(out, piece_jump(member, is_in_switch ? NODE_CONTINUE : NODE_BREAK));
}

/* Whether the statement before `label` surely does not run into it. */
static bool is_fenced(const Node *label)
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

static void convert_label(Textbook *self, Node *label, bool is_first)
{
    Member *member = piece_of(label)->member;
    bool is_run_into = !is_first && !is_fenced(label);
    Node *out = piece_vacate(label);
    bool is_kept = g_hash_table_contains(self->kept, label->name);
    if (!is_first && !is_kept && !g_hash_table_contains(self->targets, label->name))
        return;
    list_label(self, label->name);
    if (is_run_into) {
        piece_append(out, next_is(self, member, label->name));
        piece_append(out, piece_jump(member, NODE_BREAK));
    }
    const char *remark = piece_of(label)->remark;
    const char *pattern =
        arena_format(member->draft->arena, remark ? "case %s:@ /* %s */" : "case %s:@",
                     draft_constant(member->draft, label->name), remark);
    piece_append(out, piece_make(member, NODE_DEFAULT, pattern, piece_absent(member), NULL));
    if (is_kept)
        piece_append(out, piece_label(member, label->name));
}

/* The tree does not show the labels of an asm goto, which are its last operands. */
static void keep_assembly_labels(Textbook *self, const Member *member)
{
    Tokens tokens = member->tokens;
    for (int i = 0; i < tokens.count; i++)
        if (tokens_is(tokens, i, "goto") && tokens_is(tokens, i + 1, "("))
            for (int at = tokens_closer(tokens, i + 1) - 1;
                 at > i && !tokens_is(tokens, at, ": ::"); at--)
                g_hash_table_add(self->kept, token_text(tokens.items[at], member->draft->arena));
}

Node *textbook_flatten(Textbook *self, Node *statements, const char *done, GPtrArray *declarations)
{
    Member *member = self->member;
    Draft *draft = member->draft;
    Arena *arena = draft->arena;
    if (piece_first_statement(statements)->kind != NODE_LABEL)
        piece_insert(statements, 0,
                     textbook_label(member, draft_local_name(draft, "start"), 0, "where to begin"));
    if (!piece_ends_in_jump(statements))
        piece_append(statements, piece_goto(member, done));
    const char *start = piece_first_statement(statements)->name;
    FOR_EACH (Member, other, draft->members) {
        if (other != member && draft->protocol != PROTOCOL_LOOP)
            continue;
        member_reveal_jumps(other, other->function->span);
        keep_assembly_labels(self, other);
        GPtrArray *addresses = arena_list(arena);
        FOR_EACH (Node, declaration, other->prologue)
            g_ptr_array_extend(addresses, collect(arena, declaration, false), NULL, NULL);
        FOR_EACH (Node, address, addresses)
            convert_jump(self, address);
    }
    GPtrArray *jumps = collect(arena, statements, false);
    FOR_EACH (Node, jump, jumps)
        if (jump->kind == NODE_GOTO)
            leave_expression_loops(jump, declarations);
    find_entered(self, statements);
    flatten(self, statements);
    jumps = collect(arena, statements, false);
    for (guint i = jumps->len; i-- > 0;)
        convert_jump(self, jumps->pdata[i]);
    GPtrArray *labels = collect(arena, statements, true);
    FOR_EACH (Node, label, labels)
        convert_label(self, label, label == labels->pdata[0]);
    list_label(self, done);

    g_ptr_array_insert(declarations, 0, labels_enumeration(member, self->type, self->labels));
    g_ptr_array_add(declarations, piece_line(member, "enum %s %s = %s;", self->type, self->next,
                                             draft_constant(draft, start)));
    Node *cases = piece_list(member, NODE_BLOCK, statements, piece_case(member, NULL),
                             piece_jump(member, NODE_BREAK), NULL);
    piece_of(cases)->is_flat = true;
    Node *round = piece_list(member, NODE_BLOCK,
                             piece_switch(piece_text(member, "%s", self->next), cases), NULL);
    return piece_make(member, NODE_WHILE, "while (@) @",
                      piece_text(member, "%s != %s", self->next, draft_constant(draft, done)),
                      round, NULL);
}
