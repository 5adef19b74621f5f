#include "rewriters/lowering/declarations.h"

#include "rewriters/analysis/effects.h"
#include "rewriters/draft/printer.h"
#include "rewriters/lowering/declarator.h"

#include <string.h>

/* A constant initializer larger than this is kept off the native stack. */
enum { LARGE_INITIALIZER = 1024 };

void loop_move_start_out(Node *loop)
{
    Member *member = piece_of(loop)->member;
    Node *start = loop->children[0];
    piece_replace(start, piece_line(member, ";"));
    Node *block = piece_replace(loop, piece_list(member, NODE_BLOCK, NULL));
    piece_append(block, start);
    piece_append(block, loop);
    FOR_EACH (Local, local, member->locals)
        if (local->block == loop)
            local->block = block;
}

/* `struct s { ... };` from a declaration that also has variables; NULL if it defines no type. */
static Node *type_definition_in(const Node *declaration, uint32_t first_name)
{
    Member *member = piece_of(declaration)->member;
    Tokens tokens = member->tokens;
    int keyword = -1;
    for (int i = tokens_find(tokens, declaration->span.begin); i < tokens_find(tokens, first_name);
         i++) {
        if (tokens_is(tokens, i, "struct union enum"))
            keyword = i;
        if (!tokens_is(tokens, i, "{") || keyword < 0)
            continue;
        member_tag_at(member, i);
        Node *text = piece_new(member, NODE_SEQUENCE);
        piece_of(text)->is_made = false;
        text->span = (Span){tokens.items[keyword].span.begin,
                            tokens_at(tokens, tokens_closer(tokens, i)).span.end};
        Node *definition = piece_make(member, NODE_DECLARATION, "@;", text, NULL);
        definition->span = text->span;
        return definition;
    }
    return NULL;
}

static Node *remake(Node *variable)
{
    Member *member = piece_of(variable)->member;
    const Invocation *invocation = source_invocation_at(member->source, variable->name_offset);
    if (invocation)
        member_expand(member, invocation->span);
    Node *made = piece_make(member, NODE_VARIABLE, "", NULL);
    FOR_EACH_CHILD (part, variable)
        if (part->position == 0 || variable->symbol->type->is_variably_modified)
            piece_append(made, part->kind == NODE_EMPTY ? piece_absent(member) : part);
    made->symbol = variable->symbol;
    made->name_offset = variable->name_offset;
    Local *local = piece_of(made)->local = piece_of(variable)->local;
    piece_of(made)->origin = piece_of(variable)->origin;
    FOR_EACH (Declared, declared, local->declarations)
        if (declared->variable == variable)
            declared->variable = made;
    return piece_make(member, NODE_DECLARATION, "@", made, NULL);
}

/* For a function that is declared together with variables, as in `char *p, *malloc();`. */
static void move_prototype_up(const Node *part)
{
    Member *member = piece_of(part)->member;
    Local *local = piece_of(part)->local;
    const Type *type = local->type;
    if (!type->declarator.before || type->is_local) {
        member_refuse(member, part->name_offset,
                      "a function is declared together with a variable that must move; "
                      "declare it by itself");
        return;
    }
    Node *prototype = piece_line(
        member, "%s;", declarator_text(member->draft->arena, type->declarator, local->name));
    prototype->kind = NODE_DECLARATION;
    g_ptr_array_add(member->prologue, piece_within(prototype, local_branch(local), member->branch));
    local->home = HOME_NOWHERE;
}

Node *declaration_isolate(Node *variable)
{
    Node *declaration = variable->parent;
    if (piece_of(declaration)->is_made)
        return declaration;
    if (declaration->parent->kind == NODE_FOR &&
        (declaration->count > 1 || piece_of(declaration)->holds_call ||
         !type_is_scalar(variable->symbol->type) || variable->symbol->cleanup ||
         variable->children[0]->kind == NODE_INITIALIZER_LIST ||
         variable->children[0]->kind == NODE_EMPTY))
        loop_move_start_out(declaration->parent);
    Node *parts = piece_vacate(declaration), *wanted = NULL;
    FOR_EACH_CHILD (part, declaration) {
        if (part->kind != NODE_VARIABLE) {
            if (part->symbol && part->symbol->kind == SYMBOL_FUNCTION)
                move_prototype_up(part);
            continue;
        }
        Node *type = parts->count ? NULL : type_definition_in(declaration, part->name_offset);
        if (type)
            piece_append(parts, type);
        Node *single = remake(part);
        piece_append(parts, single);
        if (part == variable)
            wanted = single;
    }
    return wanted;
}

static Span with_comments(const Member *member, Span span)
{
    const char *text = member->source->text;
    Token before = tokens_at(member->tokens, tokens_find(member->tokens, span.begin) - 1);
    Lexer lexer = lexer_over(text, (Span){MIN(before.span.end, span.begin), span.begin});
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (text_starts_line(text, token.span.begin)) {
            span.begin = token.span.begin;
            break;
        }
    }
    lexer = lexer_over(text, (Span){span.end, member->source->length});
    Token after = lexer_next(&lexer);
    if (after.kind == TOKEN_COMMENT && !text_starts_line(text, after.span.begin))
        span.end = after.span.end;
    return span;
}

/* A declaration that moves up must not pass a directive that gives it its meaning. */
static void require_movable(Member *member, Span span)
{
    Arena *arena = member->draft->arena;
    const Directives *directives = member->directives;
    guint first = directives_find(directives, member->function->span.begin),
          end = directives_find(directives, span.begin);
    GHashTable *words = first < end ? arena_map_by_name(arena) : NULL;
    if (words)
        text_collect_words(arena, words, member->source->text, span);
    for (guint i = first; i < end; i++) {
        const Directive *directive = directives->all->pdata[i];
        Lexer lexer = lexer_over(member->source->text, directive->operands);
        const char *operand = token_text(lexer_next_code(&lexer), arena);
        bool packs =
            strcmp(directive->name, "pragma") == 0 && strcmp(operand, "pack") == 0 &&
            (g_hash_table_contains(words, "struct") || g_hash_table_contains(words, "union"));
        if (packs ||
            (strcmp(directive->name, "define") == 0 && g_hash_table_contains(words, operand)))
            member_refuse(member, directive->span.begin,
                          "a declaration that depends on this line must move above it; move the "
                          "line, or the declaration, out of the function");
    }
}

void declaration_move(Node *declaration, GPtrArray *list, const Branch *known)
{
    Member *member = piece_of(declaration)->member;
    const Branch *branch = member_branch_at(member, declaration->span.begin);
    if (list == member->types || list == member->prologue)
        require_movable(member, declaration->span);
    Node *place = piece_vacate(declaration);
    if (!piece_of(declaration)->is_made)
        piece_of(place)->slot = declaration->span = with_comments(member, declaration->span);
    g_ptr_array_add(list, piece_within(declaration, branch, known));
}

static bool is_all_zero(const Node *value)
{
    while (value->count == 1 &&
           (value->kind == NODE_INITIALIZER_LIST || value->kind == NODE_ELEMENT))
        value = value->children[0];
    if (value->kind == NODE_INITIALIZER_LIST)
        return value->count == 0;
    if (value->kind == NODE_STRING)
        return value->span.end - value->span.begin == 2 && !value->begins_in_macro;
    return value->kind == NODE_CONSTANT && value->has_value && value->value == 0 &&
           !value->begins_in_macro;
}

static bool is_constant(const Node *value)
{
    FOR_EACH_NODE (node, value)
        if (node->kind == NODE_NAME || node->kind == NODE_CALL ||
            node->kind == NODE_COMPOUND_LITERAL)
            return false;
    return true;
}

Node *local_zeroing(Local *local)
{
    if (type_takes_zero(local->member, local->type))
        return piece_assign(piece_name(local), piece_integer(local->member, 0), local->type);
    Node *store = piece_make(
        local->member, NODE_ASSIGNMENT, "`copy((void *)&@, 0, sizeof @)", piece_name(local),
        piece_make(local->member, NODE_UNEVALUATED, "@", piece_name(local), NULL), NULL);
    return piece_statement(store);
}

/* What an initializer did, as a statement. */
static Node *initialization(Local *local, Declared *declared, Node *value)
{
    Member *member = local->member;
    const Type *type = declared->variable->symbol->type;
    bool is_list = value->kind == NODE_INITIALIZER_LIST || type->kind == TYPE_ARRAY;
    if (!is_list)
        return piece_assign(piece_name(local), value, type);
    if (is_all_zero(value))
        return local_zeroing(local);
    Arena *arena = member->draft->arena;
    const char *copy =
        draft_local_name(member->draft, arena_format(arena, "initial_%s", local->name));
    bool is_static = type->size > LARGE_INITIALIZER && is_constant(value);
    Node *declaration =
        piece_make(member, NODE_DECLARATION,
                   arena_format(arena, "%s%s = @;", is_static ? "static " : "",
                                declarator_text(arena, declarator_of(local, declared), copy)),
                   value, NULL);
    return piece_list(member, NODE_BLOCK, declaration,
                      piece_copy(member, local_reference(local), copy, type), NULL);
}

static void finish_variable(Local *local, Declared *declared)
{
    Member *member = local->member;
    Arena *arena = member->draft->arena;
    Node *variable = declared->variable, *declaration = variable->parent;
    Node *value =
        variable->count && !piece_is_absent(variable->children[0]) ? variable->children[0] : NULL;
    bool stays = local->home == HOME_IN_PLACE;
    Node *statements = piece_vacate(declaration);
    if (stays) {
        const char *text = local_declaration_text(local, declared, local->name);
        bool is_zeroed = !value && local->needs_zero && type_takes_zero(member, local->type);
        piece_append(statements, piece_make(member, NODE_DECLARATION,
                                            arena_format(arena,
                                                         value       ? "%s = @;"
                                                         : is_zeroed ? "%s = 0;"
                                                                     : "%s;",
                                                         text),
                                            value, NULL));
        if (!value && local->needs_zero && !is_zeroed)
            piece_append(statements, local_zeroing(local));
    } else if (value) {
        piece_append(statements, initialization(local, declared, value));
    } else if (local->needs_zero) {
        piece_append(statements, local_zeroing(local));
    }
    if (!local->was_read && local->home < HOME_FRAME && statements->parent->kind != NODE_FOR)
        piece_append(statements, piece_line(member, "(void)%s;", local->name));
}

static bool is_plain_variable(const Member *member, const Declared *declared)
{
    return !source_invocation_at(member->source, declared->variable->name_offset);
}

/* A declaration without initializers that is going to one place can go as it is written. */
static bool moves_whole(const Node *declaration)
{
    const Local *first = NULL;
    FOR_EACH_CHILD (part, declaration) {
        const Local *local = piece_of(part)->local;
        first = first ? first : local;
        if (!local || local->home != first->home || local->declarations->len > 1)
            return false;
        if (symbol_is_local(local->symbol) && !local->is_constant &&
            (local->home != HOME_BLOCK || local->must_redeclare || local->needs_zero ||
             part->children[0]->kind != NODE_EMPTY))
            return false;
    }
    return first && first->home != HOME_IN_PLACE && !piece_of(declaration)->is_made;
}

static GPtrArray *home_list(GHashTable *lists, const Local *local)
{
    Member *member = local->member;
    if (local->home == HOME_FUNCTION || local->block == member->body)
        return member->prologue;
    GPtrArray *list = g_hash_table_lookup(lists, local->block);
    if (!list)
        g_hash_table_insert(lists, local->block, list = arena_list(member->draft->arena));
    return list;
}

static const Branch *home_branch(const Local *local)
{
    return local->home == HOME_FUNCTION ? local->member->branch
                                        : member_branch_at(local->member, local->block->span.begin);
}

static void move_local(Local *local, GHashTable *lists, GHashTable *moved)
{
    Member *member = local->member;
    bool is_hoisted = local->home == HOME_BLOCK || local->home == HOME_FUNCTION;
    Node *declaration = local_first_declared(local)->variable;
    if (declaration && !node_is_inside(declaration, member->body) &&
        !g_hash_table_contains(moved, declaration->parent))
        declaration = NULL;
    declaration = declaration ? declaration->parent : NULL;
    if (declaration && (g_hash_table_contains(moved, declaration) || moves_whole(declaration))) {
        if (g_hash_table_add(moved, declaration))
            declaration_move(declaration, home_list(lists, local), home_branch(local));
        return;
    }
    if (!symbol_is_local(local->symbol))
        return;
    if (is_hoisted) {
        /* No compiler can tell which states of a flat loop follow each other. */
        bool is_zeroed = member->draft->options->style == STYLE_TEXTBOOK;
        g_ptr_array_add(
            home_list(lists, local),
            local_declarations(local, local->name,
                               is_zeroed && type_takes_zero(member, local->type) ? " = 0" : "",
                               home_branch(local)));
        if (is_zeroed && local->type->kind == TYPE_RECORD)
            g_ptr_array_add(member->zeroed, local);
    }
    FOR_EACH (Declared, declared, local->declarations)
        if (declared->variable && (local->home != HOME_IN_PLACE || local->must_redeclare ||
                                   (local->needs_zero && is_plain_variable(member, declared))))
            declaration_isolate(declared->variable);
}

void member_move_declarations(Member *self)
{
    Arena *arena = self->draft->arena;
    GHashTable *lists = arena_map_by_address(arena), *moved = arena_map_by_address(arena);
    FOR_EACH (Local, local, self->locals)
        if (local->symbol->kind != SYMBOL_PARAMETER)
            move_local(local, lists, moved);
    FOR_EACH (Local, local, self->locals)
        FOR_EACH (Declared, declared, local->declarations)
            if (declared->variable && piece_of(declared->variable)->is_made &&
                node_is_inside(declared->variable, self->body))
                finish_variable(local, declared);
    GHashTableIter blocks;
    void *block, *list;
    for (g_hash_table_iter_init(&blocks, lists); g_hash_table_iter_next(&blocks, &block, &list);) {
        Node *declarations = piece_list(self, NODE_SEQUENCE, NULL);
        piece_append_all(declarations, list);
        piece_open(block);
        piece_insert(block, 0, declarations);
    }
}

static bool holds_declaration(const Node *statement)
{
    for (const Node *node = statement; node;) {
        if (node->kind == NODE_DECLARATION)
            return true;
        bool is_list = node->kind == NODE_SEQUENCE || node->kind == NODE_ALTERNATIVES;
        node = is_list ? node_next(node, statement) : node_after(node, statement);
    }
    return false;
}

/* C89 wants declarations first, so one that now follows a statement begins a block. */
static void nest_late_declarations(Node *block)
{
    Member *member = piece_of(block)->member;
    bool follows_statement = false;
    unsigned opened = 0;
    for (Node *node = piece_first_statement(block); node; node = piece_next_statement(node)) {
        bool declares = holds_declaration(node);
        if (declares && follows_statement && piece_of(node)->origin &&
            !g_ptr_array_find(piece_of(node)->member->prologue, node, NULL)) {
            Node *place = piece_vacate(node);
            piece_append(place, piece_line(member, "{"));
            piece_append(place, node);
            opened++;
        }
        if (declares || node->kind != NODE_ALTERNATIVES)
            follows_statement = !declares;
    }
    while (opened-- > 0)
        piece_append(block, piece_line(member, "}"));
}

/* Before C23, a label needs a statement after it. */
static void complete_label(Node *label)
{
    const Node *next = piece_next_statement(label);
    if (next && next->kind != NODE_DECLARATION && next->kind != NODE_ALTERNATIVES)
        return;
    Piece *piece = piece_of(label);
    if (piece->is_made)
        piece_replace(label->children[label->count - 1], piece_line(piece->member, ";"));
}

void mend_statement_order(Node *root, bool mixes_declarations)
{
    FOR_EACH_NODE (node, root) {
        if (node->kind == NODE_LABEL && piece_is_absent(node->children[0]))
            complete_label(node);
        if (node->kind == NODE_BLOCK && piece_of(node)->is_made && !mixes_declarations)
            nest_late_declarations(node);
    }
}
