#include "rewriters/draft/hidden.h"

#include "rewriters/draft/local.h"
#include "rewriters/preprocessor/substitute.h"

#include <string.h>

/* An outermost invocation, with the sum of all the macros named in it. */
typedef struct Invoked {
    Span span;
    unsigned argument_usage;
    bool varies, spells_arguments, pastes;
} Invoked;

typedef struct Scan {
    Member *member;
    Arena *arena;
    GHashTable *shown;    /* the node whose name or keyword is at each offset */
    GHashTable *members;  /* the set of names of the draft's members */
    Invoked invoked;      /* the present one, if its span holds the token */
    const Branch *opaque; /* the present one, or NULL */
    bool is_active;
} Scan;

static void add_obstacle(Local *local, Span invocation)
{
    g_ptr_array_add(local->obstacles, span_copy(local->member->draft->arena, invocation));
}

static void note_hidden_use(Local *local, unsigned usage, uint32_t offset)
{
    if (local->type->kind == TYPE_ARRAY || local->type->has_array_member)
        usage |= USAGE_WRITE | USAGE_ADDRESS;
    local->hidden_usage |= usage;
    local->last_hidden = MAX(local->last_hidden, offset);
}

/* Names inside types are in no statement of the tree, but must be renamed with the rest. */
static void index_type_operands(Scan *scan)
{
    Member *member = scan->member;
    const GPtrArray *operands = member->function->type_operands;
    for (guint i = 0; operands && i < operands->len; i++) {
        const Node *operand = operands->pdata[i];
        FOR_EACH_NODE (node, operand) {
            Local *local = node->kind == NODE_NAME
                               ? g_hash_table_lookup(member->locals_by_symbol, node->symbol)
                               : NULL;
            const Invocation *invocation = source_invocation_at(member->source, node->name_offset);
            if (local && node->spelling != SPELLED_BY_MACRO)
                g_hash_table_insert(scan->shown, GUINT_TO_POINTER(node->name_offset),
                                    piece_name(local));
            else if (local && invocation)
                add_obstacle(local, invocation->span);
        }
    }
}

static void index_tree(Scan *scan)
{
    Member *member = scan->member;
    index_type_operands(scan);
    FOR_EACH_NODE (node, member->body) {
        if (node->kind == NODE_RETURN && !node->begins_in_macro)
            g_hash_table_insert(scan->shown, GUINT_TO_POINTER(node->span.begin), node);
        bool has_name = node->kind == NODE_NAME || node->kind == NODE_VARIABLE ||
                        node->kind == NODE_LOCAL_NAME || node->kind == NODE_LABEL ||
                        node->kind == NODE_GOTO || node->kind == NODE_LABEL_ADDRESS;
        if (!has_name)
            continue;
        if (node->name)
            g_hash_table_add(member->words, (void *)node->name);
        const Invocation *invocation = source_invocation_at(member->source, node->name_offset);
        Local *local = piece_of(node)->local;
        if (node->spelling != SPELLED_BY_MACRO)
            g_hash_table_insert(scan->shown, GUINT_TO_POINTER(node->name_offset), node);
        else if (local && invocation)
            add_obstacle(local, invocation->span);
        if (local && node->kind == NODE_NAME)
            local->was_read = true;
    }
}

/* In a large cycle, a call that only other flags compile is left as it is: it still works, by
 * way of the callee's entry. */
static void note_hidden_call(Scan *scan)
{
    if (!scan->member->draft->is_large)
        member_expand(scan->member, scan->invoked.span);
}

static void note_unseen_word(Scan *scan, const char *word, unsigned usage)
{
    Member *member = scan->member;
    Span span = scan->invoked.span;
    Local *local = usage ? local_find(member, word, span.begin) : NULL;
    if (local) {
        note_hidden_use(local, usage, span.end);
        add_obstacle(local, span);
    } else if (g_hash_table_contains(scan->members, word)) {
        note_hidden_call(scan);
    } else if (strcmp(word, "return") == 0) {
        g_ptr_array_add(member->returning_macros, span_copy(scan->arena, span));
    } else if (word_is_any(word, "goto break continue")) {
        member->has_hidden_jumps = true;
        g_ptr_array_add(member->jumping_macros, span_copy(scan->arena, span));
    }
}

/* Whether a macro may make an object, or decide how long one lives. */
static bool shapes_objects(const MacroFacts *all, const MacroFacts *unseen)
{
    bool is_storage_class = g_hash_table_size(all->words) == 1 && macro_facts_hold(all, "static");
    return all->declares || unseen->has_literal || is_storage_class ||
           (all->varies && macro_facts_hold(all, "cleanup __cleanup__") &&
            macro_facts_hold(all, "__attribute__"));
}

static void note_macro(Scan *scan, Macro *macro)
{
    Member *member = scan->member;
    const MacroFacts *all = macros_facts(member->macros, macro);
    bool is_shown = scan->is_active && !scan->invoked.varies;
    const MacroFacts *unseen = is_shown ? macros_unseen_facts(member->macros, macro) : all;
    GHashTableIter words;
    void *word, *usage;
    for (g_hash_table_iter_init(&words, all->words); g_hash_table_iter_next(&words, &word, NULL);) {
        g_hash_table_add(member->words, word);
        /* A store that other flags leave out does not end the life of the old value. */
        Local *local = all->varies ? local_find(member, word, scan->invoked.span.begin) : NULL;
        if (local && symbol_is_local(local->symbol))
            note_hidden_use(local, USAGE_READ, scan->invoked.span.end);
    }
    for (g_hash_table_iter_init(&words, unseen->words);
         g_hash_table_iter_next(&words, &word, &usage);)
        note_unseen_word(scan, word, GPOINTER_TO_UINT(usage));
    scan->invoked.argument_usage |= unseen->argument_usage;
    scan->invoked.spells_arguments |= all->spells_arguments;
    scan->invoked.pastes |= unseen->pastes;
    scan->invoked.varies |= all->varies && all->runs_code;
    if ((all->varies || !scan->is_active) && !member->draft->is_large &&
        shapes_objects(all, unseen))
        member_expand(member, scan->invoked.span);
}

/* `word` may be half of a local's name. */
static void note_pasted_word(Scan *scan, const char *word)
{
    FOR_EACH (Local, local, scan->member->locals)
        if (strcmp(local->name, word) != 0 && span_holds(local->scope, scan->invoked.span.begin) &&
            (g_str_has_prefix(local->name, word) || g_str_has_suffix(local->name, word)))
            note_unseen_word(scan, local->name,
                             USAGE_READ | USAGE_WRITE | scan->invoked.argument_usage);
}

/* A noreturn call that other flags turn into a warning would hide the paths that follow it. */
static void distrust_noreturn(Scan *scan)
{
    FOR_EACH_NODE (node, scan->member->body) {
        if (node->kind != NODE_CALL || !span_covers(scan->invoked.span, node->span))
            continue;
        const Symbol *callee = node_callee(node);
        scan->member->has_hidden_jumps |= callee && callee->is_noreturn;
    }
}

/* An inactive branch was read without its macros, which look like names and calls there. */
static void mark_inactive_invocation(const Scan *scan)
{
    Span span = scan->invoked.span;
    for (Node *node = scan->member->body; node;) {
        bool overlaps = node->span.begin < span.end && span.begin < node->span.end;
        node->begins_in_macro |=
            overlaps && span_holds(span, node->span.begin) && node_is_expression(node);
        node =
            overlaps ? node_next(node, scan->member->body) : node_after(node, scan->member->body);
    }
}

static void begin_invocation(Scan *scan, int index)
{
    Member *member = scan->member;
    Token token = member->tokens.items[index];
    Macro *macro = macros_find_token(member->macros, token);
    const Invocation *recorded =
        scan->is_active ? source_invocation_at(member->source, token.span.begin) : NULL;
    bool is_possible = macro && (!scan->is_active || macros_facts(member->macros, macro)->varies);
    int last = is_possible ? invocation_last_token(macro, member->tokens, index) : -1;
    if (recorded)
        last = tokens_find(member->tokens, recorded->span.end) - 1;
    if (last < 0)
        return;
    scan->invoked = (Invoked){.span = {token.span.begin, member->tokens.items[last].span.end}};
    for (int i = index; i <= last; i++)
        if ((macro = macros_find_token(member->macros, member->tokens.items[i])))
            note_macro(scan, macro);
    if (token_is(token, "assert") || (scan->is_active && !scan->invoked.varies))
        return;
    g_ptr_array_add(member->hidden_code, span_copy(scan->arena, scan->invoked.span));
    if (!scan->is_active)
        mark_inactive_invocation(scan);
    if (scan->is_active && !member->has_hidden_jumps && !member->draft->is_large)
        distrust_noreturn(scan);
}

static void note_plain_return(Scan *scan, int index)
{
    Member *member = scan->member;
    Span limit = scan->opaque->content;
    int end = index;
    while (end < member->tokens.count && !tokens_is(member->tokens, end, ";"))
        end++;
    Span span = {member->tokens.items[index].span.begin, tokens_at(member->tokens, end).span.end};
    if (span.end > span.begin && span_covers(limit, span) &&
        !directives_within(member->directives, span))
        g_ptr_array_add(member->hidden_returns, span_copy(scan->arena, span));
    else
        member_exclude(member, scan->opaque);
}

static void note_keyword(Scan *scan, int index, bool is_invoked, bool is_unseen)
{
    Member *member = scan->member;
    Token token = member->tokens.items[index];
    if (!is_unseen)
        return;
    if (token_is(token, "return") && is_invoked)
        g_ptr_array_add(member->returning_macros, span_copy(scan->arena, scan->invoked.span));
    else if (token_is(token, "return") && scan->opaque)
        note_plain_return(scan, index);
    else if (token_is_any(token, "goto break continue for while do case default else"))
        member->has_hidden_jumps = true;
}

/* What an opaque branch declares cannot be saved, so it must not be used beyond that branch. */
static void check_opaque_declaration(Scan *scan, int index)
{
    Member *member = scan->member;
    Tokens tokens = member->tokens;
    int first = tokens_find(tokens, scan->opaque->content.begin);
    Tokens branch = {tokens.items + first, tokens.count - first};
    int name = declared_name_at(branch, index - first);
    if (name < 0)
        return;
    const char *word = token_text(branch.items[name], scan->arena);
    int end = tokens_find(tokens, scan->opaque->content.end);
    bool is_used_beyond = tokens_is(tokens, index - 2, "for") && !tokens_is(tokens, end - 1, "; }");
    for (int i = end; i < tokens.count; i++) {
        Macro *macro = macros_find_token(member->macros, tokens.items[i]);
        is_used_beyond |=
            (token_is(tokens.items[i], word) && usage_of_token(tokens, i)) ||
            (macro && g_hash_table_contains(macros_facts(member->macros, macro)->words, word));
    }
    if (is_used_beyond)
        member_exclude(member, scan->opaque);
}

static void tie(Scan *scan, Token token, const Local *local)
{
    if (!*local->name)
        return;
    Replacement *replacement = ARENA_NEW(scan->arena, Replacement, 1);
    *replacement = (Replacement){.end = token.span.end, .local = local};
    g_hash_table_insert(scan->member->replacements, GUINT_TO_POINTER(token.span.begin),
                        replacement);
}

static Local *find_tag(const Member *member, const char *word, uint32_t offset)
{
    GPtrArray *namesakes = g_hash_table_lookup(member->locals_by_name, word);
    Local *found = NULL;
    for (guint i = 0; namesakes && i < namesakes->len; i++) {
        Local *local = namesakes->pdata[i];
        if (local->symbol->kind == SYMBOL_TAG && span_holds(local->scope, offset))
            found = local;
    }
    return found;
}

static void note_word(Scan *scan, int index)
{
    Member *member = scan->member;
    Token token = member->tokens.items[index];
    uint32_t offset = token.span.begin;
    const char *word = token_text(token, scan->arena);
    unsigned usage = usage_of_token(member->tokens, index);
    if (!tokens_is(member->tokens, index - 1, ". ->"))
        g_hash_table_add(member->words, (void *)word);
    if (offset < member->body->span.begin)
        return;
    const Node *shown = g_hash_table_lookup(scan->shown, GUINT_TO_POINTER(offset));
    bool is_invoked = span_holds(scan->invoked.span, offset);
    bool may_vary = is_invoked && (scan->invoked.varies || !scan->is_active);
    note_keyword(scan, index, is_invoked, (may_vary || scan->opaque) && !(shown && !is_invoked));
    if (may_vary && scan->invoked.pastes)
        note_pasted_word(scan, word);
    if (!scan->is_active && strstr(word, "setjmp") && tokens_is(member->tokens, index + 1, "("))
        member_exclude(member, member_branch_at(member, offset));
    if (scan->opaque)
        check_opaque_declaration(scan, index);

    Local *local = shown ? piece_of(shown)->local : usage ? local_find(member, word, offset) : NULL;
    if (tokens_is(member->tokens, index - 1, "struct union enum"))
        local = find_tag(member, word, offset);
    if (!local) {
        if (!usage || !g_hash_table_contains(scan->members, word))
            return;
        if (may_vary && !(shown && scan->is_active))
            note_hidden_call(scan);
        else if (scan->opaque && tokens_is(member->tokens, index + 1, "("))
            member_exclude(member, scan->opaque);
        return;
    }
    bool is_spelled = is_invoked && scan->invoked.spells_arguments;
    if (is_spelled && (shown || may_vary))
        add_obstacle(local, scan->invoked.span);
    /* Outside macros, a variable that the tree does not show is a field's namesake. */
    bool is_field =
        !shown && !is_invoked && !scan->opaque && symbol_is_local(local->symbol) && scan->is_active;
    if ((is_spelled && !shown && !may_vary) || is_field)
        return;
    tie(scan, token, local);
    if (may_vary || scan->opaque || (is_invoked && !shown))
        note_hidden_use(local, usage | (may_vary ? scan->invoked.argument_usage : 0), offset);
}

static const Branch *opaque_around(const Member *member, const Branch *branch)
{
    FOR_EACH (const Branch, opaque, member->opaque)
        if (branch_is_within(branch, opaque))
            return opaque;
    return NULL;
}

/* Such a group may put a condition before the tree's stores and jumps, or leave them out. */
static bool may_steer(const Member *member, const Conditional *group)
{
    int end = tokens_find(member->tokens, group->span.end);
    for (int i = tokens_find(member->tokens, group->span.begin); i < end; i++)
        if (tokens_is(member->tokens, i, "if = return goto break continue"))
            return true;
    return false;
}

/* Whether a branch of the group may decide how long the variable after it lives. */
static bool may_set_lifetime(const Member *member, const Conditional *group)
{
    Tokens tokens = member->tokens;
    int end = tokens_find(tokens, group->span.end);
    for (int i = tokens_find(tokens, group->span.begin); i < end; i++)
        if ((tokens_is(tokens, i, "cleanup __cleanup__") && tokens_is(tokens, i - 1, "(")) ||
            (tokens_is(tokens, i, "static") && tokens_at(tokens, i + 1).kind == TOKEN_DIRECTIVE))
            return group->span.begin > member->body->span.begin;
    return false;
}

static bool calls_varying_noreturn(const Member *member)
{
    FOR_EACH_NODE (node, member->body) {
        const Symbol *callee = node->kind == NODE_CALL ? node_callee(node) : NULL;
        if (callee && callee->is_noreturn && !callee->is_system &&
            session_variance(member->draft->session, member->function->unit, callee->name))
            return true;
    }
    return false;
}

void member_read_hidden(Member *self)
{
    Arena *arena = self->draft->arena;
    Scan scan = {self, arena, arena_map_by_address(arena), self->draft->member_names,
                 .is_active = true};
    index_tree(&scan);
    FOR_EACH (const Branch, opaque, self->opaque) {
        g_ptr_array_add(self->hidden_code, span_copy(arena, opaque->content));
        self->has_hidden_jumps |= may_steer(self, opaque->group);
        if (may_set_lifetime(self, opaque->group))
            member_exclude(self, opaque);
    }
    self->has_hidden_jumps |= !self->draft->is_large && calls_varying_noreturn(self);
    bool is_dead = false;
    for (int i = 0; i < self->tokens.count; i++) {
        Token token = self->tokens.items[i];
        if (token.kind == TOKEN_DIRECTIVE) {
            const Branch *branch = member_branch_at(self, token.span.end);
            scan.is_active = branch_is_active(branch, self->branch);
            scan.opaque = opaque_around(self, branch);
            is_dead = branch && branch->is_dead;
            text_collect_words(arena, self->words, self->source->text, token.span);
        }
        if (token.kind != TOKEN_WORD || is_dead)
            continue;
        if (!span_holds(scan.invoked.span, token.span.begin) &&
            token.span.begin >= self->body->span.begin)
            begin_invocation(&scan, i);
        note_word(&scan, i);
    }
}
