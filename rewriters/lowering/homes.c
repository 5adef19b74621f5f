#include "rewriters/lowering/homes.h"

#include "rewriters/analysis/escape.h"
#include "rewriters/lowering/declarations.h"
#include "rewriters/lowering/declarator.h"

#include <string.h>

static bool is_textbook(const Member *member)
{
    return member->draft->options->style == STYLE_TEXTBOOK;
}

static void mark_up_from(Node *node)
{
    for (; node && !piece_of(node)->is_spine; node = node->parent)
        piece_of(node)->is_spine = true;
}

static Node *enclosing_loop(Node *node)
{
    while (node && !node_is_loop(node))
        node = node->parent;
    return node;
}

void member_mark_spine(Member *self)
{
    mark_up_from(self->body);
    FOR_EACH (const Site, site, self->sites)
        if (!site->is_tail)
            mark_up_from(site->statement);
    if (!is_textbook(self))
        return;
    /* A flat loop cannot be continued from inside another loop. */
    FOR_EACH_NODE (node, self->body) {
        if (node->kind == NODE_LABEL)
            mark_up_from(node);
        if (node->kind == NODE_RETURN || node->kind == NODE_GOTO ||
            node->kind == NODE_COMPUTED_GOTO)
            mark_up_from(enclosing_loop(node));
    }
    FOR_EACH_NODE (node, self->body) {
        Node *owner = node->kind == NODE_CASE || node->kind == NODE_DEFAULT ? node : NULL;
        while (owner && owner->kind != NODE_SWITCH)
            owner = owner->parent;
        if (owner && piece_of(owner)->is_spine)
            mark_up_from(node);
    }
}

static bool is_on_spine(const Local *local)
{
    return piece_of(local->block)->is_spine;
}

void member_fill_frame(Member *self)
{
    FOR_EACH (Local, local, self->locals)
        if (symbol_is_local(local->symbol) && *local->name && is_on_spine(local) &&
            !local->is_temporary && local->home == HOME_IN_PLACE && local->obstacles->len == 0 &&
            local->was_read && !local->is_constant && !local->type->is_va_list)
            local->home = HOME_FRAME;
}

static bool is_renamed(const Local *local)
{
    return local->name != local->symbol->name;
}

static bool is_file_scope_name(const Local *local)
{
    const Member *member = local->member;
    const Place *place = g_hash_table_lookup(member->function->unit->names, local->name);
    if (!place)
        return false;
    if (!place->source || !place->source->is_system || !symbol_is_local(local->symbol))
        return true;
    FOR_EACH_NODE (node, member->body)
        if (node->kind == NODE_NAME && !piece_of(node)->local && node->name &&
            strcmp(node->name, local->name) == 0)
            return true;
    return false;
}

static bool has_rival(const Local *local, Span scope)
{
    const GPtrArray *namesakes = g_hash_table_lookup(local->member->locals_by_name, local->name);
    FOR_EACH (const Local, other, namesakes)
        if (other != local && !is_renamed(other) && other->home < HOME_FRAME &&
            other->scope.begin < scope.end && scope.begin < other->scope.end)
            return true;
    return is_file_scope_name(local);
}

static bool is_used_by_other_member(const Local *local)
{
    const Draft *draft = local->member->draft;
    FOR_EACH (const Member, member, draft->members)
        if (draft->protocol == PROTOCOL_LOOP && member != local->member &&
            g_hash_table_contains(member->words, local->name))
            return true;
    return false;
}

void local_hoist(Local *local)
{
    if (local->home != HOME_IN_PLACE || local->symbol->kind == SYMBOL_PARAMETER)
        return;
    local->home = HOME_FUNCTION;
    bool has_linkage = local->symbol->is_external || local->symbol->kind == SYMBOL_FUNCTION;
    if (*local->name && !is_renamed(local) && !has_linkage &&
        (has_rival(local, local->member->function->span) || is_used_by_other_member(local)))
        local_rename(local, local->name);
}

/* Whatever a call must name, a namesake in an inner block must not hide. */
static void reveal(const Local *local, const Site *site)
{
    const GPtrArray *namesakes = g_hash_table_lookup(site->caller->locals_by_name, local->name);
    for (guint i = 0; namesakes && i < namesakes->len; i++) {
        Local *other = namesakes->pdata[i];
        if (other->symbol->kind != SYMBOL_PARAMETER && other->symbol->kind != SYMBOL_TAG &&
            !is_renamed(other) && other->home < HOME_FRAME &&
            span_holds(other->scope, site->offset) &&
            (other->scope.begin > local->scope.begin || other->member != local->member))
            local_rename(other, other->name);
    }
}

static void reveal_at_calls(const Member *member)
{
    FOR_EACH (const Site, site, member->sites) {
        FOR_EACH (const Local, local, site->saved)
            reveal(local, site);
        for (uint32_t i = 0;
             member->draft->protocol == PROTOCOL_LOOP && i < site->target->parameter_count; i++)
            if (!member_parameter(site->callee, i)->is_constant)
                reveal(member_parameter(site->callee, i), site);
    }
}

static bool is_type_name(const Local *local)
{
    return local->symbol->kind >= SYMBOL_ENUMERATOR;
}

static bool needs_local_types(const Member *member)
{
    FOR_EACH (const Local, local, member->locals)
        if (symbol_is_local(local->symbol) &&
            (local->type->is_local ||
             (!local->type->identity && local->type->kind != TYPE_INTEGER)) &&
            (local->is_saved || local->home == HOME_FUNCTION || local->home == HOME_FRAME))
            return true;
    return false;
}

/* In an inactive branch, a type with no tag has no node of its own. */
static bool defines_type(const Node *declaration)
{
    const Node *first = declaration->children[0];
    Tokens tokens = piece_of(declaration)->member->tokens;
    if (first->kind == NODE_LOCAL_NAME || piece_of(declaration)->is_made)
        return first->kind == NODE_LOCAL_NAME;
    int name = tokens_find(tokens, first->name_offset);
    for (int i = tokens_find(tokens, declaration->span.begin); i < name; i++)
        if (tokens_is(tokens, i, "{") && tokens_is(tokens, i - 1, "struct union enum"))
            return true;
    return false;
}

/* The frame and the hoisted variables are declared first, so their types must come before. */
static void move_types_up(Member *member)
{
    g_autoptr(GPtrArray) declarations = g_ptr_array_new();
    FOR_EACH (Local, local, member->locals) {
        if (is_type_name(local) && is_on_spine(local)) {
            local_hoist(local);
            local->home = HOME_NOWHERE;
        }
    }
    FOR_EACH (Local, local, member->locals) {
        Node *variable =
            symbol_is_local(local->symbol) ? local_first_declared(local)->variable : NULL;
        if (variable && is_on_spine(local) && defines_type(variable->parent))
            declaration_isolate(variable);
    }
    FOR_EACH_NODE (node, member->body) {
        if (node->kind != NODE_DECLARATION || node->count == 0)
            continue;
        const Local *first = piece_of(node->children[0])->local;
        if (first ? is_type_name(first) && is_on_spine(first)
                  : node->children[0]->kind == NODE_SEQUENCE)
            g_ptr_array_add(declarations, node);
    }
    FOR_EACH (Node, declaration, declarations) {
        FOR_EACH_CHILD (part, declaration) {
            if (piece_of(part)->local) {
                local_hoist(piece_of(part)->local);
                piece_of(part)->local->home = HOME_NOWHERE;
            }
        }
        declaration_move(declaration, member->types, member->branch);
    }
}

/* Its declaration may use the macro, and so cannot move above it. */
static bool follows_definition(const Local *local)
{
    const Directives *directives = local->member->directives;
    guint end = directives_find(directives, local->scope.begin);
    for (guint i = directives_find(directives, local->member->function->span.begin); i < end; i++)
        if (word_is_any(((const Directive *)directives->all->pdata[i])->name, "define undef"))
            return true;
    return false;
}

static bool is_written_plainly(const Local *local)
{
    const Member *member = local->member;
    if (follows_definition(local))
        return false;
    FOR_EACH (const Declared, declared, local->declarations) {
        const Node *variable = piece_of(declared->variable)->origin;
        bool has_initializer = variable->count > 0 && variable->children[0]->kind != NODE_EMPTY;
        if (source_invocation_at(member->source, variable->name_offset) ||
            (has_initializer && !variable->symbol->type->identity &&
             !type_is_scalar(variable->symbol->type) &&
             variable->children[0]->kind == NODE_INITIALIZER_LIST))
            return false;
    }
    return true;
}

static bool is_changed(const Local *local)
{
    const Node *variable = local_first_declared(local)->variable;
    return piece_of(variable)->is_made || local->must_redeclare || local->needs_zero ||
           local->home != HOME_IN_PLACE;
}

/* In C89 a block begins with all its declarations, and here their initializers become
 * statements after them. That also keeps jumps from crossing one, which C++ forbids. */
static void gather_at_block_tops(Member *member, bool has_labels)
{
    GHashTable *disturbed = arena_map_by_address(member->draft->arena);
    FOR_EACH (const Local, local, member->locals) {
        const Node *variable = local_first_declared(local)->variable;
        bool is_initialized = variable && symbol_is_local(local->symbol) && variable->count > 0 &&
                              variable->children[0]->kind != NODE_EMPTY;
        if (variable && (is_changed(local) || (has_labels && is_on_spine(local) &&
                                               (is_initialized || local->block == member->body))))
            g_hash_table_add(disturbed, local->block);
    }
    FOR_EACH (Local, local, member->locals) {
        if (local->home != HOME_IN_PLACE || !local_first_declared(local)->variable ||
            !g_hash_table_contains(disturbed, local->block) ||
            (!is_changed(local) && !is_written_plainly(local)))
            continue;
        if (local->block->begins_in_macro || local->block->ends_in_macro ||
            local->block->kind != NODE_BLOCK ||
            tokens_is(member->tokens, tokens_find(member->tokens, local->block->span.begin) + 1,
                      "__label__")) {
            local_hoist(local);
            continue;
        }
        local->home = HOME_BLOCK;
        bool is_first = local->scope.begin == local_first_declared(local)->variable->name_offset &&
                        !local->symbol->is_external && symbol_is_local(local->symbol);
        if (is_first && !is_renamed(local) && has_rival(local, local->block->span))
            local_rename(local, local->name);
    }
}

/* _Generic can tell a pointer to const from one that has lost it. */
static void keep_const_in_selections(Member *member)
{
    Arena *arena = member->draft->arena;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH_NODE (node, member->body) {
        const Local *local = node->kind == NODE_NAME ? piece_local(node) : NULL;
        if (!local || !local->type->is_const || !address_taken_of(node) ||
            (!local->is_saved && local->home == HOME_IN_PLACE))
            continue;
        const Node *outer = node;
        while (node_is_expression(outer) && outer->kind != NODE_UNEVALUATED)
            outer = outer->parent;
        if (outer->parent->kind == NODE_SELECTION)
            g_ptr_array_add(names, node);
    }
    FOR_EACH (Node, name, names) {
        Local *local = piece_local(name);
        Declarator declarator = declarator_of(local, local_first_declared(local));
        const char *pointer =
            declarator_text(arena, declarator, *declarator.after ? "const (*)" : "const *");
        piece_replace(name,
                      piece_make(member, NODE_OTHER, arena_format(arena, "(*(%s)&@)", pointer),
                                 piece_name(local), NULL));
    }
}

static bool are_of_one_type(Local *one, Local *other)
{
    return type_equals(one->type, other->type) && locals_are_declared_alike(one, other);
}

void member_choose_homes(Member *self, bool has_labels)
{
    Arena *arena = self->draft->arena;
    FOR_EACH (Local, local, self->locals) {
        if (local->is_saved && (local->type->is_const || local_is_restrict(local)))
            local->must_redeclare = true;
        if (is_textbook(self) && is_on_spine(local) && !is_type_name(local))
            local_hoist(local);
        if (local->is_temporary && local->is_saved && is_textbook(self))
            local->home = HOME_FRAME;
    }
    reveal_at_calls(self);
    if (is_textbook(self) || needs_local_types(self))
        move_types_up(self);
    if (!self->mixes_declarations)
        gather_at_block_tops(self, has_labels);
    keep_const_in_selections(self);
    FOR_EACH (Local, local, self->locals) {
        if (local->home != HOME_FRAME && !local->is_saved)
            continue;
        local->field = local->name;
        FOR_EACH (Local, other, self->locals) {
            if (other == local)
                break;
            bool shares = other->home != HOME_FRAME && local->home != HOME_FRAME && other->field &&
                          are_of_one_type(other, local) && local_branch(other) == self->branch &&
                          local_branch(local) == self->branch &&
                          other->declarations->len + local->declarations->len == 2;
            if (g_strcmp0(other->field, local->field) == 0 && !shares)
                local->field = draft_local_name(self->draft, local->name);
        }
        if (local->home == HOME_FRAME && !local->reference)
            local_refer_as(local, arena_format(arena, "%s->%s%s", self->draft->frame,
                                               self->frame_part, local->field));
    }
    member_move_declarations(self);
}
