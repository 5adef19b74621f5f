#include "rewriters/strategies/parameters.h"

#include "rewriters/analysis/effects.h"
#include "rewriters/lowering/declarator.h"
#include "rewriters/lowering/order.h"

#include <string.h>

static Local *parameter_at(const Site *site, uint32_t position)
{
    return member_parameter(site->callee, position - 1);
}

static bool needs_passing(const Site *site, uint32_t position)
{
    return !parameter_at(site, position)->is_constant && !site_passes_on(site, position - 1);
}

static bool may_read(const Node *argument, const Local *parameter)
{
    FOR_EACH_NODE (node, argument) {
        const Local *local = node->kind == NODE_NAME ? piece_local(node) : NULL;
        if (local && local->symbol->kind == SYMBOL_PARAMETER && local->home != HOME_FRAME &&
            strcmp(local->name, parameter->name) == 0)
            return true;
        if (node->begins_in_macro && member_hides_code_in(piece_of(node)->member, node->span))
            return true;
    }
    return false;
}

static bool is_awaited(const Site *site, const GArray *waiting, guint index)
{
    const Local *parameter = parameter_at(site, g_array_index(waiting, uint32_t, index));
    for (guint i = 0; i < waiting->len; i++)
        if (i != index &&
            may_read(site->call->children[g_array_index(waiting, uint32_t, i)], parameter))
            return true;
    return false;
}

static void compute_early(Site *site, uint32_t position, Node *out)
{
    Node *argument = site->call->children[position];
    Local *parameter = parameter_at(site, position);
    if (!*parameter->name) {
        piece_replace(argument, piece_integer(site->caller, 0));
        piece_append(out, piece_make(site->caller, NODE_EXPRESSION_STATEMENT, "(void)@;",
                                     piece_operand(argument), NULL));
        return;
    }
    Local *next = parameter_stand_in(parameter, site);
    if (piece_local(argument) == next)
        return;
    piece_replace(argument, piece_name(next));
    piece_append(out, piece_assign(piece_name(next), argument, next->type));
}

static void order_arguments(Site *site)
{
    Arena *arena = site->caller->draft->arena;
    Node *call = site->call;
    GArray *waiting = arena_array(arena, sizeof(uint32_t));
    unsigned effects = 0;
    for (uint32_t i = 1; i < call->count; i++)
        effects |= effects_of(call->children[i]);
    bool is_ordered = effects & EFFECT_WRITES;
    for (uint32_t turn = 1; turn < call->count; turn++) {
        uint32_t position = is_ordered ? operand_in_turn(call, turn) : turn;
        if (needs_passing(site, position))
            g_array_append_val(waiting, position);
    }
    Node *early = piece_vacate(site->statement);
    /* A change to a local must come before the frame saves it. */
    bool runs_all_early = effects & EFFECT_WRITES_LOCAL;
    for (guint i = 0; i < waiting->len; i++)
        runs_all_early |= (is_ordered && is_awaited(site, waiting, i)) ||
                          !*parameter_at(site, g_array_index(waiting, uint32_t, i))->name;
    for (guint i = 0; runs_all_early && i < waiting->len; i++) {
        uint32_t position = g_array_index(waiting, uint32_t, i);
        if (effects_of(call->children[position]) || !*parameter_at(site, position)->name)
            compute_early(site, position, early);
    }
    site->passing = arena_array(arena, sizeof(uint32_t));
    while (waiting->len > 0) {
        guint next = 0;
        while (next < waiting->len && is_awaited(site, waiting, next))
            next++;
        if (next < waiting->len) {
            g_array_append_val(site->passing, g_array_index(waiting, uint32_t, next));
            g_array_remove_index(waiting, next);
            continue;
        }
        /* They wait for each other, so one that reads the first's parameter goes ahead. */
        const Local *first = parameter_at(site, g_array_index(waiting, uint32_t, 0));
        for (guint i = 1; i < waiting->len; i++)
            if (may_read(call->children[g_array_index(waiting, uint32_t, i)], first))
                compute_early(site, g_array_index(waiting, uint32_t, i), early);
    }
    piece_append(early, site->statement);
}

void member_order_arguments(Member *self)
{
    FOR_EACH (Site, site, self->sites)
        order_arguments(site);
}

void site_append_arguments(const Site *site, Node *out)
{
    for (guint i = 0; i < site->passing->len; i++) {
        uint32_t position = g_array_index(site->passing, uint32_t, i);
        const Local *parameter = parameter_at(site, position);
        if (*parameter->name)
            piece_append(out, piece_assign(piece_text(site->caller, "%s", parameter->name),
                                           site->call->children[position], parameter->type));
    }
}

/* The name in a parameter's own declaration; a bound may mention it too. */
static void rename_in_head(Local *parameter, const char *name)
{
    Member *member = parameter->member;
    Tokens tokens = member->tokens;
    const Invocation *invocation =
        source_invocation_at(member->source, parameter->symbol->place.offset);
    if (invocation)
        member_expand(member, invocation->span);
    for (int i = 0;
         i < tokens.count && tokens.items[i].span.end <= member->function->body->span.begin; i++)
        if (token_is(tokens.items[i], parameter->symbol->name) && usage_of_token(tokens, i) &&
            tokens.items[i].span.begin > member->function->name_offset &&
            (tokens.items[i].span.begin >= parameter->symbol->place.offset ||
             (member->function->is_old_style && tokens_is(tokens, i + 1, ", )"))))
            member_replace_text(member, tokens.items[i].span, name);
    parameter->head_name = name;
}

static bool is_type_word(const Member *member, const char *word)
{
    Arena *arena = member->draft->arena;
    GHashTable *words = arena_map_by_name(arena);
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    FOR_EACH (const Member, other, member->draft->members) {
        g_ptr_array_add(types, (void *)other->function->result);
        FOR_EACH (const Local, local, other->locals)
            if (other == member || member->draft->protocol == PROTOCOL_LOOP)
                g_ptr_array_add(types, (void *)local->type);
    }
    FOR_EACH (const Type, type, types) {
        const char *text = type->declarator.before;
        if (!text || !strstr(text, word))
            continue;
        Tokens tokens = tokens_of(arena, text);
        for (int i = 0; i < tokens.count; i++)
            if (usage_of_token(tokens, i))
                g_hash_table_add(words, token_text(tokens.items[i], arena));
    }
    return g_hash_table_contains(words, word);
}

void member_free_type_names(Member *self)
{
    for (uint32_t i = 0; i < self->function->parameter_count; i++) {
        Local *parameter = member_parameter(self, i);
        if (!*parameter->name ||
            !g_hash_table_contains(self->function->unit->names, parameter->name) ||
            !is_type_word(self, parameter->name))
            continue;
        declarator_of(parameter, local_first_declared(parameter));
        local_rename(parameter, parameter->name);
        rename_in_head(parameter, parameter->name);
    }
}

/* Qualifiers of a parameter itself are no part of the function's type (6.7.6.3p15), so its
 * declarations elsewhere still match. Returns false if they are not there to be struck out. */
static bool strike_qualifiers(Local *parameter)
{
    Member *member = parameter->member;
    Tokens tokens = member->tokens;
    int name = tokens_find(tokens, parameter->symbol->place.offset), first = name;
    while (tokens_at(tokens, first - 1).kind == TOKEN_WORD)
        first--;
    bool lacks_const = parameter->type->is_const, lacks_restrict = local_is_restrict(parameter);
    for (int i = first; i < name; i++) {
        lacks_const &= !tokens_is(tokens, i, "const");
        lacks_restrict &= !tokens_is(tokens, i, "restrict __restrict __restrict__");
    }
    if (lacks_const || lacks_restrict || member->function->is_old_style ||
        tokens_is(tokens, name + 1, "[") ||
        source_invocation_at(member->source, parameter->symbol->place.offset))
        return false;
    declarator_of(parameter, local_first_declared(parameter));
    for (int i = first; i < name; i++)
        if (tokens_is(tokens, i, "const restrict __restrict __restrict__"))
            member_replace_text(
                member, (Span){tokens.items[i].span.begin, tokens.items[i + 1].span.begin}, "");
    return true;
}

void member_copy_fixed_parameters(Member *self)
{
    Arena *arena = self->draft->arena;
    for (uint32_t i = 0; i < self->function->parameter_count; i++) {
        Local *parameter = member_parameter(self, i);
        int name = tokens_find(self->tokens, parameter->symbol->place.offset);
        bool is_const = parameter->type->is_const || (tokens_is(self->tokens, name + 1, "[") &&
                                                      tokens_is(self->tokens, name + 2, "const"));
        if (parameter->is_constant || !*parameter->name ||
            !(is_const || local_is_restrict(parameter)))
            continue;
        if (strike_qualifiers(parameter)) {
            parameter->head_name = parameter->name;
            continue;
        }
        const char *text =
            local_declaration_text(parameter, local_first_declared(parameter), parameter->name);
        rename_in_head(parameter, draft_local_name(self->draft, arena_format(arena, "first_%s",
                                                                             parameter->name)));
        g_ptr_array_insert(self->types, 0,
                           piece_line(self, "%s = %s;", text, parameter->head_name));
    }
}

void member_append_unused(Member *self, bool all, Node *out)
{
    for (uint32_t i = 0; i < self->function->parameter_count; i++) {
        const Local *parameter = member_parameter(self, i);
        bool is_read = parameter->home == HOME_FRAME || parameter->is_saved;
        FOR_EACH_NODE (node, self->body)
            is_read |= node->kind == NODE_NAME && piece_of(node)->local == parameter &&
                       branch_is_within(self->branch, member_branch_at(self, piece_offset(node)));
        bool is_assigned = !parameter->is_constant && self->draft->protocol == PROTOCOL_LOOP;
        if (!is_read && *parameter->name && (all || parameter->was_read || is_assigned))
            piece_append(out, piece_line(self, "(void)%s;", parameter->name));
    }
}

const char *dummy_value(Member *member, const Type *type, Declarator declarator,
                        GPtrArray *declarations)
{
    if (type_takes_zero(member, type) && !type->is_va_list && !type->is_enum)
        return "0";
    Arena *arena = member->draft->arena;
    if (type->is_enum)
        return arena_format(arena, "(%s)0",
                            g_strchomp(arena_format(arena, "%s", declarator.before)));
    const char *name = draft_local_name(member->draft, "nothing");
    g_ptr_array_add(declarations,
                    piece_line(member, "static %s;", declarator_text(arena, declarator, name)));
    return name;
}
