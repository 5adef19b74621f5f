#include "rewriters/lowering/lifetimes.h"

#include "rewriters/analysis/escape.h"
#include "rewriters/draft/printer.h"
#include "rewriters/lowering/declarations.h"
#include "rewriters/lowering/declarator.h"
#include "rewriters/lowering/homes.h"
#include "rewriters/lowering/order.h"

#include <string.h>

static bool is_alloca(const Node *node)
{
    const Symbol *callee = node->kind == NODE_CALL && node->count == 2 ? node_callee(node) : NULL;
    return callee && !callee->definition && word_is_any(callee->name, "alloca __builtin_alloca");
}

bool function_needs_storage(const Function *function, const GPtrArray *calls)
{
    FOR_EACH (const Symbol, variable, function->variables) {
        if (!variable->type->is_variably_modified)
            continue;
        const Node *block = variable->declaration ? variable->declaration->parent->parent : NULL;
        if (!block || block == function->body)
            return true;
        FOR_EACH (const Call, call, calls)
            if (call->caller == function && node_is_inside(call->node, block))
                return true;
    }
    FOR_EACH_NODE (node, function->body)
        if (is_alloca(node))
            return true;
    return false;
}

static bool holds_call(const Node *block)
{
    FOR_EACH_NODE (node, block)
        if (piece_of(node)->targets)
            return true;
    return false;
}

static Node *cleanup_call(Local *local)
{
    Member *member = local->member;
    Node *function = piece_text(member, "%s", local->symbol->cleanup->name);
    function->kind = NODE_NAME;
    function->symbol = local->symbol->cleanup;
    Node *address = piece_make(member, NODE_UNARY, "&@", piece_name(local), NULL);
    address->op = OP_ADDRESS;
    return piece_statement(piece_make(member, NODE_CALL, "@(@)", function, address, NULL));
}

static bool leaves_scope(const Node *jump, const Local *local)
{
    if (jump->kind == NODE_BREAK || jump->kind == NODE_CONTINUE)
        return !node_is_inside(piece_jump_target(jump), local->block);
    if (jump->kind != NODE_GOTO)
        return jump->kind == NODE_RETURN;
    FOR_EACH_NODE (node, local->block)
        if (node->kind == NODE_LABEL && strcmp(node->name, jump->name) == 0)
            return !span_holds(local->scope, node->span.begin);
    return true;
}

static void clean_up_before(Node *jump, Local *local)
{
    Member *member = local->member;
    piece_require_own_text(jump);
    Node *place = piece_vacate(jump);
    Node *value = jump->kind == NODE_RETURN ? jump->children[0] : NULL;
    if (value && value->kind != NODE_EMPTY && value->kind != NODE_CONSTANT &&
        !piece_of(value)->is_made) {
        const Type *type = member->function->result;
        if (type->kind == TYPE_VOID) {
            piece_append(place, piece_statement(piece_take(value)));
        } else {
            Local *kept = local_temporary(member, "returned", type, jump->span.begin);
            piece_replace(value, piece_name(kept));
            piece_append(place, piece_assign(piece_name(kept), value, type));
        }
    }
    piece_append(place, local_where_declared(local, cleanup_call(local),
                                             member_branch_at(member, jump->span.begin)));
    piece_append(place, jump);
}

static void lower_cleanup(Local *local)
{
    Member *member = local->member;
    if (member->hidden_returns->len > 0 || member->has_hidden_jumps)
        member_refuse(
            member, local->scope.begin,
            "'%s' has a cleanup attribute, and other flags may add jumps out of its scope",
            local->name);
    member_expand_all(member, member->returning_macros);
    FOR_EACH (const Declared, declared, local->declarations)
        declaration_isolate(declared->variable);
    local->was_read = true;
    g_autoptr(GPtrArray) exits = g_ptr_array_new();
    FOR_EACH_NODE (node, local->block)
        if (!node_is_expression(node) && span_holds(local->scope, node->span.begin) &&
            leaves_scope(node, local))
            g_ptr_array_add(exits, node);
    FOR_EACH (Node, jump, exits)
        clean_up_before(jump, local);
    if (piece_ends_in_jump(local->block))
        return;
    if (local->block->parent && local->block->parent->kind == NODE_STATEMENT_EXPRESSION)
        member_refuse(member, local->scope.begin,
                      "'%s' has a cleanup attribute inside a statement expression with a call; "
                      "use a plain block",
                      local->name);
    piece_open(local->block);
    piece_append(local->block, piece_within(cleanup_call(local), local_branch(local),
                                            member_branch_at(member, local->block->span.begin)));
}

void member_lower_cleanups(Member *self)
{
    /* Last first: each call goes right before the jump, after those of inner variables. */
    for (guint i = self->locals->len; i-- > 0;) {
        Local *local = self->locals->pdata[i];
        if (local->symbol->cleanup &&
            (self->draft->options->style == STYLE_TEXTBOOK || holds_call(local->block)))
            lower_cleanup(local);
    }
}

/* A literal lives to the end of its block (6.5.2.5), and a selection or loop is a block too. */
static bool outlasts_call(const Node *literal)
{
    const Node *block = literal;
    while (block->kind < NODE_IF ? block->kind != NODE_BLOCK : block->kind > NODE_SWITCH)
        block = block->parent;
    return piece_of(block)->is_spine;
}

static bool is_in_site(const Node *node)
{
    while (node_is_expression(node))
        node = node->parent;
    return piece_of(node)->site != NULL;
}

/* A struct that is no lvalue lives to the end of its expression (6.2.4p8), and an array in it can
 * be passed down. */
static void lower_passed_values(Member *member)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    FOR_EACH_NODE (node, member->body) {
        bool is_value = node->kind == NODE_CALL || node->kind == NODE_CONDITIONAL ||
                        node->kind == NODE_ASSIGNMENT || node->op == OP_COMMA;
        if (is_value && node->type->kind == TYPE_RECORD && address_taken_of(node) &&
            is_in_site(node))
            g_ptr_array_add(values, node);
    }
    FOR_EACH (Node, value, values) {
        Local *kept = local_temporary(member, "passed", value->type, piece_offset(value));
        kept->home = HOME_FRAME;
        member->owns_frame = true;
        Node *copy = piece_replace(value, piece_make(member, NODE_OTHER, "(*(@ = @, &@))", NULL));
        copy->type = copy->converted = value->type;
        piece_append(copy, piece_name(kept));
        piece_append(copy, piece_operand(value));
        piece_append(copy, piece_name(kept));
    }
}

void member_lower_literals(Member *self)
{
    Arena *arena = self->draft->arena;
    lower_passed_values(self);
    g_autoptr(GPtrArray) literals = g_ptr_array_new();
    FOR_EACH_NODE (node, self->body) {
        const Node *address = node->kind == NODE_COMPOUND_LITERAL ? address_taken_of(node) : NULL;
        if (address && address_is_kept(self->draft, address) && outlasts_call(node))
            g_ptr_array_add(literals, node);
    }
    FOR_EACH (Node, literal, literals) {
        Local *kept = local_temporary(self, "literal", literal->type, literal->span.begin);
        kept->home = HOME_FRAME;
        self->owns_frame = true;
        Declarator declarator = local_first_declared(kept)->declarator;
        const char *pattern =
            arena_format(arena, "(*(%s)`copy(&@, &@, sizeof @))",
                         declarator_text(arena, declarator, *declarator.after ? "(*)" : "*"));
        Node *copy = piece_replace(literal, piece_make(self, NODE_OTHER, pattern, NULL));
        copy->type = literal->type;
        copy->converted = literal->converted;
        piece_append(copy, piece_name(kept));
        piece_append(copy, literal);
        piece_append(copy, piece_name(kept));
    }
}

static Local *frame_field(Local *owner, const char *wanted, const Type *type)
{
    Member *member = owner->member;
    Local *field = local_temporary(member, wanted, type, owner->scope.begin);
    field->home = HOME_FRAME;
    field->reference =
        arena_format(member->draft->arena, "%s->%s", member->draft->frame, field->name);
    return field;
}

static Node *bound_between(Local *local, Node *variable, Span brackets)
{
    for (uint32_t i = 1; variable && i < variable->count; i++) {
        Node *bound = variable->children[i];
        if (span_holds(brackets,
                       piece_of(bound)->replaces ? piece_of(bound)->slot.begin : bound->span.begin))
            return bound;
    }
    /* A parameter's bound names the parameters as they arrive. */
    Span inside = {brackets.begin + 1, brackets.end - 1};
    return variable ? NULL
                    : piece_text(
                          local->member, "%s",
                          source_text(local->member->source, inside, local->member->draft->arena));
}

/* Returns the brackets of the type with each variable bound read from the frame, and adds the
 * statements that put it there to `out`. */
static const char *save_bounds(Local *local, Node *variable, int first, Node *out)
{
    Member *member = local->member;
    Arena *arena = member->draft->arena;
    Tokens tokens = member->tokens;
    GString *brackets = arena_string(arena);
    for (int i = first; tokens_is(tokens, i, "["); i = tokens_closer(tokens, i) + 1) {
        Span span = {tokens.items[i].span.begin,
                     tokens_at(tokens, tokens_closer(tokens, i)).span.end};
        Node *bound = bound_between(local, variable, span);
        if (!bound) {
            g_string_append(brackets, print_span(member, span));
            continue;
        }
        Local *length =
            frame_field(local, arena_format(arena, "%s_length", local->name), &SIZE_TYPE);
        piece_append(out, piece_make(member, NODE_EXPRESSION_STATEMENT, "@ = (size_t)@;",
                                     piece_name(length), piece_operand(bound), NULL));
        g_string_append_printf(brackets, "[%s]", length->reference);
    }
    return brackets->str;
}

static const Type *element_of(const Type *type)
{
    if (type->kind == TYPE_POINTER)
        type = type->target;
    while (type->kind == TYPE_ARRAY)
        type = type->target;
    return type;
}

/* An assignment to the pointer goes to the untyped field behind it. */
static void retarget_stores(Local *local, Local *field)
{
    Member *member = local->member;
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    FOR_EACH_NODE (node, member->body) {
        if (node->kind != NODE_NAME || piece_of(node)->local != local)
            continue;
        const Node *user = node->parent;
        if (user->kind == NODE_ASSIGNMENT && user->op == OP_NONE && node->position == 0)
            g_ptr_array_add(targets, node);
        else if ((node_is_store(user) && node->position == 0) || user->op == OP_ADDRESS)
            member_refuse(member, node->span.begin,
                          "'%s' points to a variable-length array and is changed in place; "
                          "assign it with '='",
                          local->name);
    }
    FOR_EACH (Node, target, targets)
        piece_replace(target, piece_name(field));
}

/* An inactive branch has no types, but the text before the name of an array spells its element. */
static Declarator element_declarator(const Local *local, const Node *variable)
{
    Declarator known = element_of(local->type)->declarator;
    const Node *origin = variable ? piece_of(variable)->origin : NULL;
    if (known.before || !origin || origin->position > 0 || local->type->kind != TYPE_ARRAY)
        return known;
    const char *before =
        print_span(local->member, (Span){origin->parent->span.begin, origin->name_offset});
    return strpbrk(before, "({#") ? known : (Declarator){before, ""};
}

static void lower_variable_length(Local *local)
{
    static const Type storage = {TYPE_POINTER, "void *", {"void *", ""}, .size = 8, .alignment = 8};
    Member *member = local->member;
    Draft *draft = member->draft;
    Arena *arena = draft->arena;
    Node *variable = local_first_declared(local)->variable;
    Node *out = piece_list(member, NODE_SEQUENCE, NULL);
    int first = tokens_find(member->tokens,
                            variable ? variable->name_offset : local->symbol->place.offset) +
                1;
    if (variable) {
        Node *declaration = declaration_isolate(variable);
        variable = declaration->children[0];
        out = piece_vacate(declaration);
    } else {
        g_ptr_array_add(member->setup, out);
    }
    bool is_array = local->type->kind == TYPE_ARRAY;
    if (!is_array)
        first =
            (tokens_is(member->tokens, first, "[") ? tokens_closer(member->tokens, first) : first) +
            1;
    const Type *element = element_of(local->type);
    Declarator spelled = element_declarator(local, variable);
    if (!tokens_is(member->tokens, first, "[") || element->is_variably_modified ||
        !spelled.before) {
        member_refuse(member, local->scope.begin,
                      "the variable-length type of '%s' is not written as an array or a pointer to "
                      "one; write it out",
                      local->name);
        return;
    }
    const char *brackets = save_bounds(local, variable, first, out);
    const char *pointer = declarator_text(arena, spelled, arena_format(arena, "(*)%s", brackets));
    Local *field = frame_field(local, arena_format(arena, "%s_storage", local->name), &storage);
    if (is_array) {
        g_ptr_array_add(member->setup,
                        local_where_declared(field, piece_line(member, "%s = 0;", field->reference),
                                             member->branch));
        piece_append(out, piece_line(member, "%s = `new_storage(%s, &%s->%s, %s, %zu, sizeof(%s));",
                                     field->reference, draft->stack, draft->frame, draft->link,
                                     field->reference,
                                     MAX(16, MAX(element->alignment, local->symbol->alignment)),
                                     declarator_text(arena, spelled, brackets)));
    } else if (!variable) {
        local_first_declared(local)->declarator =
            (Declarator){element->is_const ? "const void *" : "void *", ""};
        piece_append(out, piece_line(member, "%s = (void *)%s;", field->reference, local->name));
    } else if (!piece_is_absent(variable->children[0])) {
        piece_append(out,
                     piece_make(member, NODE_EXPRESSION_STATEMENT, "@ = (void *)@;",
                                piece_name(field), piece_operand(variable->children[0]), NULL));
    }
    if (!is_array)
        retarget_stores(local, field);
    local_refer_as(local,
                   arena_format(arena, is_array ? "(*(%s%s)%s)" : "((%s%s)%s)",
                                element->is_const ? "const " : "", pointer, field->reference));
    local->home = HOME_NOWHERE;
    local_first_declared(local)->variable = NULL;
    member->owns_frame = true;
}

void member_lower_storage(Member *self)
{
    Draft *draft = self->draft;
    FOR_EACH (Local, local, self->locals) {
        if (!local->type->is_variably_modified || !piece_of(local->block)->is_spine)
            continue;
        if (!branch_is_active(local_branch(local), self->branch))
            member_exclude(self, local_branch(local));
        else if (symbol_is_local(local->symbol) && draft->protocol == PROTOCOL_TASK)
            lower_variable_length(local);
        else
            member_refuse(self, local->scope.begin,
                          "'%s' names a variable-length type; write the type out where it is used",
                          local->name);
    }
    g_autoptr(GPtrArray) calls = g_ptr_array_new();
    FOR_EACH_NODE (node, self->body)
        if (is_alloca(node))
            g_ptr_array_add(calls, node);
    FOR_EACH (Node, call, calls) {
        const char *pattern = arena_format(draft->arena, "`new_storage(%s, &%s->%s, 0, 16, @)",
                                           draft->stack, draft->frame, draft->link);
        piece_append(piece_replace(call, piece_make(self, NODE_OTHER, pattern, NULL)),
                     call->children[1]);
        self->owns_frame = true;
    }
}
