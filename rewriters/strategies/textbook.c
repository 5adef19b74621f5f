#include "rewriters/strategies/textbook.h"

#include "rewriters/strategies/flatten.h"
#include "rewriters/strategies/placement.h"

struct Textbook {
    Member *member;
    Flat flat;
    const char *type;
    GPtrArray *labels;
    GHashTable *listed;
    GHashTable *kept; /* the labels that must stay labels, each to the #if test for that, or "" */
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
                   {.next = draft_local_name(draft, "next"), .targets = arena_map_by_name(arena)},
                   draft_local_name(draft, arena_format(arena, "%s_point", member->function->name)),
                   arena_list(arena),
                   arena_map_by_name(arena),
                   arena_map_by_name(arena)};
    FOR_EACH (char, label, labels) {
        list_label(self, label);
        g_hash_table_add(self->flat.targets, label);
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
                      piece_line(member, "%s = (enum %s)%s;", self->flat.next, self->type, point),
                      piece_goto(member, ""), NULL);
}

static void convert_jump(Textbook *self, Node *jump)
{
    Member *member = piece_of(jump)->member;
    piece_require_own_text(jump);
    if (jump->kind == NODE_LABEL_ADDRESS) {
        g_hash_table_add(self->flat.targets, (void *)jump->name);
        piece_replace(jump, piece_text(member, "((void *)(size_t)%s)",
                                       draft_constant(member->draft, jump->name)));
        return;
    }
    bool is_in_switch = piece_enclosing(jump, NODE_SWITCH, NODE_SWITCH) != NULL;
    Node *out = piece_vacate(jump);
    if (jump->kind == NODE_COMPUTED_GOTO)
        piece_append(out, piece_make(member, NODE_OTHER,
                                     arena_format(member->draft->arena, "%s = (enum %s)(size_t)@;",
                                                  self->flat.next, self->type),
                                     piece_operand(jump->children[0]), NULL));
    else if (*jump->name)
        piece_append(out, flat_next_is(&self->flat, member, jump->name));
    piece_append(out, piece_jump(member, is_in_switch ? NODE_CONTINUE : NODE_BREAK));
}

static void convert_label(Textbook *self, Node *label, bool is_first)
{
    Member *member = piece_of(label)->member;
    bool is_run_into = !is_first && !label_is_fenced(label);
    Node *out = piece_vacate(label);
    const char *kept = g_hash_table_lookup(self->kept, label->name);
    if (!is_first && !kept && !g_hash_table_contains(self->flat.targets, label->name))
        return;
    list_label(self, label->name);
    if (is_run_into) {
        piece_append(out, flat_next_is(&self->flat, member, label->name));
        piece_append(out, piece_jump(member, NODE_BREAK));
    }
    const char *remark = piece_of(label)->remark;
    const char *pattern =
        arena_format(member->draft->arena, remark ? "case %s:@ /* %s */" : "case %s:@",
                     draft_constant(member->draft, label->name), remark);
    piece_append(out, piece_make(member, NODE_DEFAULT, pattern, piece_absent(member), NULL));
    if (kept)
        piece_append(out, *kept ? piece_line(member, "#if %s\n%s:;\n#endif", kept, label->name)
                                : piece_label(member, label->name));
}

/* For a jump at `offset`. Where no jump is compiled, the label would draw a warning. */
static void keep_label(Textbook *self, const Member *member, const char *label, uint32_t offset)
{
    Arena *arena = member->draft->arena;
    const char *before = g_hash_table_lookup(self->kept, label);
    const char *test = branch_condition(member_branch_at(member, offset), member->branch, arena);
    if (test && before && *before)
        test = arena_format(arena, "%s || (%s)", before, test);
    else
        test = test && !before ? arena_format(arena, "(%s)", test) : "";
    g_hash_table_insert(self->kept, (void *)label, (void *)test);
}

static void keep_named_label(Textbook *self, const Member *member, Token name)
{
    const Replacement *renamed =
        g_hash_table_lookup(member->replacements, GUINT_TO_POINTER(name.span.begin));
    keep_label(self, member,
               renamed && renamed->text ? renamed->text : token_text(name, member->draft->arena),
               name.span.begin);
}

static bool is_opaque(const Member *member, uint32_t offset)
{
    FOR_EACH (const Branch, branch, member->opaque)
        if (span_holds(branch->content, offset))
            return true;
    return false;
}

/* Jumps that the tree does not show stay as they are: those in a branch of an #if that could not
 * be read, and those of an asm goto, whose labels are its last operands. */
static void keep_hidden_targets(Textbook *self, const Member *member)
{
    Tokens tokens = member->tokens;
    for (int i = 0; i + 1 < tokens.count; i++) {
        if (!tokens_is(tokens, i, "goto"))
            continue;
        if (tokens_is(tokens, i + 1, "("))
            for (int at = tokens_closer(tokens, i + 1) - 1;
                 at > i && !tokens_is(tokens, at, ": ::"); at--)
                keep_named_label(self, member, tokens.items[at]);
        else if (is_opaque(member, tokens.items[i].span.begin))
            keep_named_label(self, member, tokens.items[i + 1]);
    }
    FOR_EACH (const Span, span, member->hidden_returns)
        if (member->hidden_return_label)
            keep_label(self, member, member->hidden_return_label, span->begin);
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
        member_expand_all(other, other->jumping_macros);
        keep_hidden_targets(self, other);
        GPtrArray *addresses = arena_list(arena);
        FOR_EACH (Node, declaration, other->prologue)
            g_ptr_array_extend(addresses, flat_collect(arena, declaration, false), NULL, NULL);
        FOR_EACH (Node, address, addresses)
            convert_jump(self, address);
    }
    flat_take_apart(&self->flat, statements, declarations);
    GPtrArray *jumps = flat_collect(arena, statements, false);
    for (guint i = jumps->len; i-- > 0;)
        convert_jump(self, jumps->pdata[i]);
    GPtrArray *labels = flat_collect(arena, statements, true);
    FOR_EACH (Node, label, labels)
        convert_label(self, label, label == labels->pdata[0]);
    list_label(self, done);

    g_ptr_array_insert(declarations, 0, labels_enumeration(member, self->type, self->labels));
    g_ptr_array_add(declarations, piece_line(member, "enum %s %s = %s;", self->type,
                                             self->flat.next, draft_constant(draft, start)));
    Node *cases =
        piece_list(member, NODE_BLOCK, statements, piece_case(member, draft_constant(draft, done)),
                   piece_case(member, NULL), piece_jump(member, NODE_BREAK), NULL);
    piece_of(cases)->is_flat = true;
    Node *round = piece_list(member, NODE_BLOCK,
                             piece_switch(piece_text(member, "%s", self->flat.next), cases), NULL);
    return piece_make(member, NODE_WHILE, "while (@) @",
                      piece_text(member, "%s != %s", self->flat.next, draft_constant(draft, done)),
                      round, NULL);
}
