#include "rewriters/draft/copy.h"

#include "rewriters/draft/hidden.h"
#include "rewriters/draft/local.h"
#include "rewriters/draft/printer.h"

#include <string.h>

static bool is_label(const Node *node)
{
    return node->kind == NODE_LABEL || node->kind == NODE_CASE || node->kind == NODE_DEFAULT;
}

static Node *copy_one(Member *member, const Node *original)
{
    Node *node = piece_new(member, original->kind);
    *node = *original;
    node->parent = NULL;
    node->count = 0;
    node->type = node->type ? node->type : &UNKNOWN_TYPE;
    node->converted = node->converted ? node->converted : node->type;
    piece_of(node)->is_made = false;
    piece_of(node)->origin = original;
    piece_of(node)->targets = g_hash_table_lookup(member->draft->calls, original);
    return node;
}

/* After its ':', or after the invocation that holds that. */
static uint32_t label_end(const Member *member, const Node *label)
{
    const Invocation *invocation = source_invocation_at(member->source, label->span.begin);
    uint32_t end = invocation ? invocation->span.end : label->span.begin + 1;
    for (uint32_t i = 0; i + 1 < label->count; i++)
        if (label->children[i]->span.end > label->children[i]->span.begin)
            end = MAX(end, label->children[i]->span.end);
    Token next = tokens_at(member->tokens, tokens_find(member->tokens, end));
    return token_is(next, ":") ? next.span.end : end;
}

/* An #include of static declarations is one piece of text. Of its parts, only the labels whose
 * addresses it takes matter. `siblings` may end with its piece already. */
static void copy_included(Member *member, const Node *original, Span directive, GPtrArray *siblings)
{
    Node *last = siblings->len ? siblings->pdata[siblings->len - 1] : NULL;
    if (!last || last->span.begin != directive.begin) {
        last = piece_new(member, NODE_DECLARATION);
        last->span = directive;
        piece_of(last)->is_made = false;
        piece_of(last)->origin = original;
        g_ptr_array_add(siblings, last);
    }
    FOR_EACH_NODE (part, original) {
        if (part->name)
            g_hash_table_add(member->words, (void *)part->name);
        if (part->kind != NODE_LABEL_ADDRESS)
            continue;
        Node *address = piece_new(member, NODE_LABEL_ADDRESS);
        address->name = part->name;
        piece_append(last, address);
    }
}

/* unrecurse: allow: trees are at most NODE_MAX_DEPTH deep */
static Node *copy_tree(Member *member, const Node *original, bool parts_from_statement)
{
    Node *node = copy_one(member, original);
    g_autoptr(GPtrArray) children = g_ptr_array_new();
    bool is_list = original->kind == NODE_BLOCK || original->kind == NODE_SEQUENCE;
    FOR_EACH_CHILD (child, original) {
        const Directive *include =
            is_list && member->function->spans_files
                ? directives_include_at(member->directives, child->span.begin)
                : NULL;
        if (include) {
            copy_included(member, child, include->span, children);
            continue;
        }
        const Node *statement = child;
        for (; is_list && is_label(statement);
             statement = statement->children[statement->count - 1])
            g_ptr_array_add(children, copy_tree(member, statement, true));
        if (parts_from_statement && child->position + 1 == original->count) {
            g_ptr_array_add(children, piece_absent(member));
            node->span.end = label_end(member, original);
        } else {
            g_ptr_array_add(children, copy_tree(member, statement, false));
        }
    }
    node_set_children(node, member->draft->arena, (Node **)children->pdata, children->len);
    return node;
}

static Node *text_list(Member *member, NodeKind kind, Span span, Node *const *children,
                       size_t count)
{
    Node *node = piece_new(member, kind);
    piece_of(node)->is_made = false;
    node->span = span;
    node_set_children(node, member->draft->arena, children, count);
    return node;
}

static bool has_code(const Member *member, const Branch *branch)
{
    if (branch->is_dead)
        return false;
    int end = tokens_find(member->tokens, branch->content.end);
    for (int i = tokens_find(member->tokens, branch->content.begin); i < end; i++)
        if (member->tokens.items[i].kind != TOKEN_DIRECTIVE)
            return true;
    return false;
}

static Node *innermost_around(Node *node, Span span)
{
    for (Node *child = node_child(node, 0); child;) {
        if (span_covers(child->span, span))
            child = node_child(node = child, 0);
        else
            child = node_child(node, child->position + 1);
    }
    return node;
}

/* A compound literal spells out its type, but for the length of an array. */
static const Type *literal_type(const Member *member, const Node *literal)
{
    Arena *arena = member->draft->arena;
    Tokens tokens = member->tokens;
    int opener = tokens_find(tokens, literal->span.begin), closer = tokens_closer(tokens, opener);
    int bracket = opener + 1;
    while (bracket < closer && !tokens_is(tokens, bracket, "[ ( {"))
        bracket++;
    const Node *list = literal->children[0];
    Span after = {tokens.items[bracket].span.begin, tokens.items[closer].span.begin};
    bool lacks_length = tokens_is(tokens, bracket + 1, "]");
    if (tokens_is(tokens, bracket, "( {") ||
        (lacks_length && strchr(source_text(member->source, list->span, arena), '=')))
        return &UNKNOWN_TYPE;
    Type *type = ARENA_NEW(arena, Type, 1);
    int first = opener + 1 + tokens_is(tokens, opener + 1, "const");
    type->kind = bracket < closer                           ? TYPE_ARRAY
                 : tokens_is(tokens, first, "struct union") ? TYPE_RECORD
                                                            : TYPE_UNKNOWN;
    type->declarator.before = arena_format(
        arena, "%s ",
        source_text(member->source, (Span){tokens.items[first].span.begin, after.begin}, arena));
    after.begin = lacks_length ? tokens.items[bracket + 1].span.begin : after.begin;
    type->declarator.after =
        arena_format(arena, "%s%s", lacks_length ? arena_format(arena, "[%u", list->count) : "",
                     source_text(member->source, after, arena));
    return type;
}

/* Only the kinds of declared types are sure; the rest of what was read without a compiler is a
 * guess. */
static void forget_guesses(const Member *member, Node *parsed)
{
    Arena *arena = member->draft->arena;
    FOR_EACH_NODE (node, parsed) {
        node->type =
            node->kind == NODE_COMPOUND_LITERAL ? literal_type(member, node) : &UNKNOWN_TYPE;
        node->converted = &UNKNOWN_TYPE;
        if (node->kind != NODE_VARIABLE)
            continue;
        Type *type = ARENA_NEW(arena, Type, 1);
        *type = *node->symbol->type;
        type->identity = type->declarator.before = NULL;
        node->symbol->type = type;
    }
}

static Node *read_branch(Member *member, const Branch *branch)
{
    Session *session = member->draft->session;
    if (!has_code(member, branch))
        return text_list(member, NODE_SEQUENCE, branch->content, NULL, 0);
    int first = tokens_find(member->tokens, branch->content.begin);
    Node *parsed = tokens_is(member->tokens, first, "else")
                       ? NULL
                       : session->parse_statements(session->arena, member->source, branch->content);
    if (!parsed)
        return NULL;
    forget_guesses(member, parsed);
    return copy_tree(member, parsed, false);
}

/* Returns false if the group does not lie around whole statements, or cannot be read. */
static bool graft(Member *member, const Conditional *group)
{
    Node *host = innermost_around(member->body, group->span);
    if (host->kind != NODE_BLOCK && host->kind != NODE_SEQUENCE)
        return false;
    uint32_t first = 0;
    while (first < host->count && host->children[first]->span.end <= group->span.begin)
        first++;
    uint32_t end = first;
    for (; end < host->count && host->children[end]->span.begin < group->span.end; end++) {
        Span span = host->children[end]->span;
        const Branch *branch = member_branch_at(member, span.begin);
        while (branch && branch->group != group)
            branch = branch->parent;
        if (!branch || !span_covers(branch->content, span))
            return false;
    }
    g_autoptr(GPtrArray) branches = g_ptr_array_new();
    FOR_EACH (const Branch, branch, group->branches) {
        Node *statements = branch->is_taken ? host : read_branch(member, branch);
        if (!statements)
            return false;
        if (!branch->is_dead)
            g_ptr_array_add(branches, statements);
    }
    FOR_EACH (const Branch, branch, group->branches) {
        guint position;
        if (branch->is_taken && g_ptr_array_find(branches, host, &position))
            branches->pdata[position] = text_list(member, NODE_SEQUENCE, branch->content,
                                                  host->children + first, end - first);
    }
    g_autoptr(GPtrArray) children = g_ptr_array_new();
    for (uint32_t i = 0; i <= host->count; i++) {
        if (i == first)
            g_ptr_array_add(children, text_list(member, NODE_ALTERNATIVES, group->span,
                                                (Node **)branches->pdata, branches->len));
        if (i < host->count && (i < first || i >= end))
            g_ptr_array_add(children, host->children[i]);
    }
    node_set_children(host, member->draft->arena, (Node **)children->pdata, children->len);
    return true;
}

static void graft_conditionals(Member *member)
{
    const Directives *directives = member->directives;
    guint end = directives_find(directives, member->function->span.end);
    for (guint i = directives_find(directives, member->function->span.begin); i < end; i++) {
        const Directive *directive = directives->all->pdata[i];
        if (!word_is_any(directive->name, "if ifdef ifndef"))
            continue;
        const Conditional *group = directive->branch->group;
        if (!branch_is_active(group->parent, member->branch) ||
            (span_covers(member->body->span, group->span) && graft(member, group)))
            continue;
        FOR_EACH (Branch, branch, group->branches)
            if (!branch->is_taken && !branch->is_dead)
                g_ptr_array_add(member->opaque, branch);
    }
}

/* Inactive branches are read without their attributes. */
static void read_cleanup(Member *member, Node *variable)
{
    Arena *arena = member->draft->arena;
    Tokens tokens = member->tokens;
    int end = tokens_find(tokens, variable->parent->span.end);
    for (int i = tokens_find(tokens, variable->parent->span.begin); i < end; i++) {
        Macro *macro = macros_find_token(member->macros, tokens.items[i]);
        bool is_written = tokens_is(tokens, i, "cleanup __cleanup__") &&
                          tokens_is(tokens, i + 1, "(") && tokens_is(tokens, i - 1, "( , :: :");
        if (is_written && variable->parent->count == 1) {
            variable->symbol->cleanup = ARENA_NEW(arena, Symbol, 1);
            *variable->symbol->cleanup =
                (Symbol){SYMBOL_FUNCTION, token_text(tokens_at(tokens, i + 2), arena),
                         .type = &UNKNOWN_TYPE};
        } else if (is_written || (macro && macro_facts_hold(macros_facts(member->macros, macro),
                                                            "cleanup __cleanup__"))) {
            member_exclude(member, member_branch_at(member, variable->name_offset));
        }
    }
}

/* The namesake that another branch of an #if declares in the same block, or NULL. */
static Local *find_rival(const Member *member, const Node *node, const Node *block)
{
    const GPtrArray *namesakes = g_hash_table_lookup(member->locals_by_name, node->symbol->name);
    for (guint i = namesakes ? namesakes->len : 0; i-- > 0;) {
        Local *local = namesakes->pdata[i];
        if (local->block == block && local->symbol->kind != SYMBOL_TAG &&
            local_first_declared(local)->branch != member_branch_at(member, node->name_offset))
            return local;
    }
    return NULL;
}

/* Makes `variable` one more declaration of `local`. */
static void join(Local *local, const Node *variable, bool is_active)
{
    const Type *type = variable->symbol->type;
    g_hash_table_insert(local->member->locals_by_symbol, variable->symbol, local);
    /* What the tree shows as the value of a pointer may be the address of an array. */
    if (type && (type->kind == TYPE_ARRAY) != (local->type->kind == TYPE_ARRAY))
        local->hidden_usage |= USAGE_READ | USAGE_WRITE | USAGE_ADDRESS;
    if (type && type->identity)
        local->type = type;
    if (is_active && variable->symbol->cleanup != local->symbol->cleanup)
        local->symbol = variable->symbol;
}

static void declare(Member *member, Node *node)
{
    Node *block = node->parent;
    while (block->kind != NODE_BLOCK && block->kind != NODE_FOR)
        block = block->parent;
    uint32_t offset = node->name_offset;
    const Branch *branch = member_branch_at(member, offset);
    bool is_active = branch_is_active(branch, member->branch);
    if (!is_active)
        read_cleanup(member, node);
    Local *local = find_rival(member, node, block);
    bool is_same = local && local->symbol->kind == node->symbol->kind;
    /* One name cannot stand for objects of different lifetimes. */
    if (local && node->kind == NODE_VARIABLE && local->symbol->kind <= SYMBOL_STATIC &&
        (!is_same || local->symbol->cleanup || node->symbol->cleanup))
        member_exclude(member, is_active ? local_first_declared(local)->branch : branch);
    if (is_same) {
        join(local, node, is_active);
    } else {
        local = local_add(member, node->symbol, (Span){offset, block->span.end});
        local->block = block;
    }
    if (type_variance(member, local->type) & VARIANCE_ARRAY)
        local->hidden_usage |= USAGE_READ | USAGE_WRITE | USAGE_ADDRESS;
    /* A constexpr is a value more than an object, and must stay usable as one. */
    local->is_constant = tokens_is(
        member->tokens, tokens_find(member->tokens, node->parent->span.begin), "constexpr");
    local_declare(local, node, offset);
    piece_of(node)->local = local;
}

static void resolve_inactive_call(Member *member, Node *call)
{
    const Node *callee = node_unwrap(call->children[0]);
    Member *target =
        callee->kind == NODE_NAME && !local_find(member, callee->name, call->span.begin)
            ? draft_member_named(member->draft, member, callee->name)
            : NULL;
    if (!target)
        return;
    if (!function_takes(target->function, call->count - 1)) {
        member_exclude(member, member_branch_at(member, call->span.begin));
        return;
    }
    Arena *arena = member->draft->arena;
    Call *found = ARENA_NEW(arena, Call, 1);
    *found = (Call){.caller = member->function, .callee = target->function, .node = call};
    g_ptr_array_add(piece_of(call)->targets = arena_list(arena), found);
    call->type = call->converted = target->function->result;
}

/* Outside macros, a file-scope name means in an inactive branch what it does elsewhere. */
static void resolve_inactive_global(const Member *member, Node *name)
{
    const Unit *unit = member->function->unit;
    if (macros_find(member->macros, name->name) || !g_hash_table_contains(unit->names, name->name))
        return;
    FOR_EACH (const Symbol, global, unit->globals)
        if (strcmp(global->name, name->name) == 0 && type_is_scalar(global->type))
            name->type = name->converted = global->type;
    Node *call = name->parent;
    if (call->kind != NODE_CALL || name->position > 0)
        return;
    FOR_EACH (const Function, function, unit->functions)
        if (strcmp(function->name, name->name) == 0)
            call->type = call->converted = function->result;
}

/* A field has the type that it has where the compiler saw it selected from the same record. */
static void resolve_inactive_fields(const Member *member, const Node *object)
{
    for (Node *field = object->parent; field->kind == NODE_MEMBER && object->type->identity;
         object = field, field = field->parent) {
        FOR_EACH_NODE (seen, member->function->body)
            if (seen->kind == NODE_MEMBER && g_strcmp0(seen->name, field->name) == 0 &&
                type_is_scalar(seen->type) && !(seen->symbol && seen->symbol->is_bit_field) &&
                type_equals(seen->children[0]->type, object->type))
                field->type = field->converted = seen->type;
    }
}

/* The compiler's spelling would freeze a length that a macro gives. */
static void keep_written_length(const Member *member, Node *literal)
{
    Span written = {literal->span.begin, literal->children[0]->span.begin};
    if (literal->begins_in_macro || literal->type->kind != TYPE_ARRAY ||
        !macros_any_varies_in(member->macros, member->source, written))
        return;
    Declarator declarator = literal_type(member, literal)->declarator;
    Type *type = ARENA_NEW(member->draft->arena, Type, 1);
    *type = *literal->type;
    type->declarator = declarator;
    literal->type = type;
}

static void resolve(Member *member, Node *node)
{
    Piece *piece = piece_of(node);
    bool is_active = branch_is_active(member_branch_at(member, node->span.begin), member->branch);
    if (node->kind == NODE_CALL && !is_active && node_is_evaluated(node))
        resolve_inactive_call(member, node);
    if (node->kind != NODE_NAME)
        return;
    piece->local = is_active ? g_hash_table_lookup(member->locals_by_symbol, node->symbol)
                             : local_find(member, node->name, node->span.begin);
    if (piece->local && !is_active) {
        node->symbol = (Symbol *)piece->local->symbol;
        node->type = node->converted = piece->local->type;
        resolve_inactive_fields(member, node);
    } else if (!is_active && node->name) {
        resolve_inactive_global(member, node);
    }
}

/* A name that means a local under some flags and something outside it under others can be saved
 * and renamed for only one of them. */
static void check_meaning(Member *member, const Node *name)
{
    const Local *local = local_find(member, name->name, name->span.begin);
    if (!local || local->declarations->len > 1 || local->symbol->kind == SYMBOL_PARAMETER)
        return;
    const Branch *declared = local_first_declared(local)->branch,
                 *used = member_branch_at(member, name->span.begin);
    if (declared == used || !branch_is_within(declared, used) ||
        !(local_find(member, name->name, local->scope.begin - 1) ||
          g_hash_table_contains(member->function->unit->names, name->name) ||
          macros_find(member->macros, name->name)))
        return;
    bool is_active = branch_is_active(declared, member->branch);
    FOR_EACH (const Branch, branch, declared->group->branches)
        if (!branch->is_dead && is_active != (branch == declared))
            member_exclude(member, branch);
}

static void find_locals(Member *member)
{
    const Function *function = member->function;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        local_declare(local_add(member, function->variables->pdata[i], function->span), NULL,
                      function->span.begin);
    FOR_EACH_NODE (node, member->body) {
        if ((node->kind == NODE_VARIABLE || node->kind == NODE_LOCAL_NAME) && node->symbol)
            declare(member, node);
        if (node->kind == NODE_NAME || node->kind == NODE_CALL)
            resolve(member, node);
        if (node->kind == NODE_COMPOUND_LITERAL)
            keep_written_length(member, node);
    }
    FOR_EACH_NODE (node, member->body)
        if (node->kind == NODE_NAME && node->name)
            check_meaning(member, node);
}

static bool mixes_declarations(const Node *body)
{
    FOR_EACH_NODE (node, body) {
        if (node->kind != NODE_DECLARATION)
            continue;
        if (node->parent->kind != NODE_BLOCK ||
            (node->position &&
             node->parent->children[node->position - 1]->kind != NODE_DECLARATION))
            return true;
    }
    return false;
}

static void rename_local_label(Member *member, Node *block, const char *label)
{
    const char *name = draft_local_name(member->draft, label);
    FOR_EACH_NODE (node, block) {
        if ((node->kind == NODE_LABEL || node->kind == NODE_GOTO ||
             node->kind == NODE_LABEL_ADDRESS) &&
            strcmp(node->name, label) == 0) {
            piece_require_own_text(node);
            member_replace_text(
                member, (Span){node->name_offset, node->name_offset + (uint32_t)strlen(label)},
                name);
            node->name = name;
        }
    }
}

/* A flat loop has no blocks for GNU's local labels, so each becomes one of the function. Inner
 * ones come later, and go first. */
static void widen_local_labels(Member *member)
{
    FOR_EACH_NODE (node, member->body)
        if (node->kind == NODE_COMPUTED_GOTO && member->function->spans_files)
            member_refuse(member, member->function->name_offset,
                          "an #included file may take the addresses of its labels, which the "
                          "textbook style removes; use the default style");
    Tokens tokens = member->tokens;
    for (int i = tokens.count; i-- > 0;) {
        if (!tokens_is(tokens, i, "__label__") ||
            source_invocation_at(member->source, tokens.items[i].span.begin))
            continue;
        Node *declaration = innermost_around(member->body, tokens.items[i].span);
        if (declaration->kind == NODE_BLOCK || !declaration->parent)
            continue;
        for (int name = i + 1; tokens_is(tokens, name - 1, "__label__ ,"); name += 2)
            rename_local_label(member, declaration->parent,
                               token_text(tokens_at(tokens, name), member->draft->arena));
        piece_vacate(declaration);
    }
}

void member_copy_tree(Member *self)
{
    self->body = copy_tree(self, self->function->body, false);
    self->mixes_declarations = mixes_declarations(self->function->body);
    self->layout = layout_of(self);
    graft_conditionals(self);
    find_locals(self);
    member_read_hidden(self);
    if (self->draft->options->style == STYLE_TEXTBOOK)
        widen_local_labels(self);
}
