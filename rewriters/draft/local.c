#include "rewriters/draft/local.h"

Local *local_add(Member *member, const Symbol *symbol, Span scope)
{
    Arena *arena = member->draft->arena;
    Local *self = ARENA_NEW(arena, Local, 1);
    *self = (Local){.member = member,
                    .symbol = symbol,
                    .type = symbol->type ? symbol->type : &UNKNOWN_TYPE,
                    .name = symbol->name,
                    .index = member->locals->len,
                    .scope = scope,
                    .block = member->body,
                    .declarations = arena_list(arena),
                    .obstacles = arena_list(arena)};
    g_ptr_array_add(member->locals, self);
    g_hash_table_insert(member->locals_by_symbol, (void *)symbol, self);
    GPtrArray *namesakes = g_hash_table_lookup(member->locals_by_name, symbol->name);
    if (!namesakes)
        g_hash_table_insert(member->locals_by_name, (void *)symbol->name,
                            namesakes = arena_list(arena));
    g_ptr_array_add(namesakes, self);
    return self;
}

Declared *local_declare(Local *self, Node *variable, uint32_t offset)
{
    Declared *declared = ARENA_NEW(self->member->draft->arena, Declared, 1);
    *declared = (Declared){.variable = variable, .branch = member_branch_at(self->member, offset)};
    g_ptr_array_add(self->declarations, declared);
    return declared;
}

Local *local_temporary(Member *member, const char *wanted, const Type *type, uint32_t offset)
{
    Arena *arena = member->draft->arena;
    Symbol *symbol = ARENA_NEW(arena, Symbol, 1);
    *symbol = (Symbol){
        .kind = SYMBOL_AUTOMATIC, .name = draft_local_name(member->draft, wanted), .type = type};
    Local *self = local_add(member, symbol, member->function->span);
    self->is_temporary = true;
    self->home = HOME_FUNCTION;
    Declared *declared = local_declare(self, NULL, offset);
    declared->declarator = type->declarator;
    if (!type->declarator.before || type->is_variably_modified) {
        declared->declarator = INT_TYPE.declarator;
        if (branch_is_active(declared->branch, member->branch))
            member_refuse(member, offset,
                          "a value must be kept across the call, and its type has no name; "
                          "put it in a variable of its own");
        else
            member_exclude(member, declared->branch);
    }
    return self;
}

bool local_may_exist_in(const Local *self, const Branch *branch)
{
    FOR_EACH (const Declared, declared, self->declarations)
        if (!branches_exclude(declared->branch, branch))
            return true;
    return false;
}

Local *local_find(const Member *member, const char *name, uint32_t offset)
{
    GPtrArray *namesakes = g_hash_table_lookup(member->locals_by_name, name);
    Local *found = NULL;
    for (guint i = 0; namesakes && i < namesakes->len; i++) {
        Local *local = namesakes->pdata[i];
        if (local->symbol->kind != SYMBOL_TAG && span_holds(local->scope, offset) &&
            (!found || local->scope.begin >= found->scope.begin) &&
            local_may_exist_in(local, member_branch_at(member, offset)))
            found = local;
    }
    return found;
}

const Branch *local_branch(const Local *self)
{
    const Branch *branch = local_first_declared(self)->branch;
    FOR_EACH (const Declared, declared, self->declarations)
        branch = branch_common(branch, declared->branch);
    return branch;
}

Node *local_where_declared(const Local *self, Node *statement, const Branch *known)
{
    const Declared *first = local_first_declared(self);
    bool fills_group =
        first->branch && first->branch->group->branches->len == self->declarations->len;
    FOR_EACH (const Declared, declared, self->declarations) {
        if (branch_is_within(known, declared->branch))
            return statement;
        fills_group = fills_group && declared->branch->group == first->branch->group;
    }
    if (fills_group)
        return piece_within(statement, first->branch->parent, known);
    Node *all = piece_list(self->member, NODE_SEQUENCE, NULL);
    FOR_EACH (const Declared, declared, self->declarations)
        piece_append(all, piece_within(piece_clone(statement), declared->branch, known));
    return all;
}

bool site_passes_on(const Site *site, uint32_t position)
{
    const Node *argument = site->call->children[position + 1];
    const Local *passed = argument->begins_in_macro ? NULL : piece_local(argument);
    return passed && passed->symbol->kind == SYMBOL_PARAMETER && passed->home != HOME_FRAME &&
           g_str_equal(passed->name, member_parameter(site->callee, position)->name);
}

void local_rename(Local *self, const char *wanted)
{
    self->name = draft_local_name(self->member->draft, wanted);
    member_expand_all(self->member, self->obstacles);
}

void local_refer_as(Local *self, const char *reference)
{
    self->reference = reference;
    member_expand_all(self->member, self->obstacles);
}
