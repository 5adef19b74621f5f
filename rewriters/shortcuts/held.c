#include "rewriters/shortcuts/held.h"

#include "rewriters/lowering/declarator.h"
#include "rewriters/shortcuts/tail.h"
#include "rewriters/strategies/parameters.h"
#include "rewriters/strategies/placement.h"

/* More would make the one frame size wasteful for the cycles that pass through few members. */
enum { MAX_HELD_VALUES = 12, MAX_HELD_CALLS = 250 };

static const Type TAG_TYPE = {
    TYPE_INTEGER, "unsigned char", {"unsigned char ", ""}, .size = 1, .alignment = 1};

struct Held {
    Draft *draft;
    GHashTable *calls;   /* of each Member: the Site list of its calls, tail calls apart */
    GHashTable *tags;    /* of each held Member: the Local that tells where it returns */
    GHashTable *shadows; /* of each Local that a held call saves: the Local that keeps it */
    const char *elsewhere;
};

static GPtrArray *calls_of(const Held *self, const Member *member)
{
    return g_hash_table_lookup(self->calls, member);
}

static bool is_held(const Held *self, const Member *member)
{
    return g_hash_table_contains(self->tags, member);
}

/* `member`, and the held members that can be waiting for it with no frame in between. */
static GPtrArray *chain_to(const Held *self, const Member *member)
{
    GPtrArray *chain = arena_list(self->draft->arena);
    g_ptr_array_add(chain, (void *)member);
    FOR_EACH (const Member, callee, chain) {
        const GPtrArray *calls = calls_of(self, callee);
        FOR_EACH (const Site, site, calls)
            if (is_held(self, site->caller) && !g_ptr_array_find(chain, site->caller, NULL))
                g_ptr_array_add(chain, site->caller);
    }
    return chain;
}

static bool can_hold(const Held *self, const Member *member)
{
    const GPtrArray *calls = calls_of(self, member);
    GPtrArray *chain = chain_to(self, member);
    FOR_EACH (const Site, site, member->sites)
        if (site->is_tail ? site->callee != member : g_ptr_array_find(chain, site->callee, NULL))
            return false;
    unsigned values = g_hash_table_size(self->shadows);
    FOR_EACH (const Site, site, calls) {
        FOR_EACH (const Local, local, site->saved) {
            if (!type_is_scalar(local->type) || local->type->is_va_list || local->type->is_atomic)
                return false;
            values += !g_hash_table_contains(self->shadows, local);
        }
    }
    return calls->len > 0 && values <= MAX_HELD_VALUES;
}

static Local *copy_of(const Local *local, const char *name)
{
    Local *copy = ARENA_NEW(local->member->draft->arena, Local, 1);
    *copy = *local;
    copy->name = copy->field = name;
    return copy;
}

static void add_shadow(Held *self, Local *local, GPtrArray *declarations)
{
    Member *member = local->member;
    Arena *arena = self->draft->arena;
    const char *name = draft_local_name(
        self->draft, arena_format(arena, "%s_%s", member->function->name, local->name));
    const char *zero =
        dummy_value(member, local->type, declarator_of(local, local_first_declared(local)), NULL);
    g_hash_table_insert(self->shadows, local, copy_of(local, name));
    g_ptr_array_add(
        declarations,
        local_declarations(local, name, arena_format(arena, " = %s", zero), member->branch));
}

static void hold(Held *self, Member *member, GPtrArray *labels, GPtrArray *declarations)
{
    Draft *draft = self->draft;
    if (labels->len == 0) {
        const char *label = draft_local_name(draft, "no_held_call");
        self->elsewhere = draft_constant(draft, label);
        g_ptr_array_add(labels, (void *)label);
    }
    Local *tag =
        local_temporary(member, arena_format(draft->arena, "%s_return", member->function->name),
                        &TAG_TYPE, member->function->span.begin);
    tag->home = HOME_NOWHERE;
    g_hash_table_insert(self->tags, member, tag);
    g_ptr_array_add(declarations, piece_line(member, "%s%s = %s;", TAG_TYPE.declarator.before,
                                             tag->name, self->elsewhere));
    const GPtrArray *calls = calls_of(self, member);
    FOR_EACH (Site, site, calls) {
        site->is_held = true;
        g_ptr_array_add(labels, (void *)site->label);
        FOR_EACH (Local, local, site->saved)
            if (!g_hash_table_contains(self->shadows, local))
                add_shadow(self, local, declarations);
    }
}

/* The variables in which the held callers of `member` may be waiting. */
static GPtrArray *waiting_values(const Held *self, const Member *member)
{
    GPtrArray *values = arena_list(self->draft->arena), *chain = chain_to(self, member);
    FOR_EACH (const Member, callee, chain) {
        const GPtrArray *calls = calls_of(self, callee);
        g_ptr_array_add(values, g_hash_table_lookup(self->tags, callee));
        FOR_EACH (const Site, site, calls) {
            FOR_EACH (const Local, local, site->saved) {
                Local *shadow = g_hash_table_lookup(self->shadows, local);
                if (!g_ptr_array_find(values, shadow, NULL))
                    g_ptr_array_add(values, shadow);
            }
        }
    }
    return values;
}

static void choose_fields(const Held *self, Member *member)
{
    GPtrArray *waiting = is_held(self, member) ? waiting_values(self, member) : NULL;
    g_autoptr(GHashTable) pushed = g_hash_table_new(NULL, NULL);
    bool pushes = false;
    FOR_EACH (const Site, site, member->sites) {
        if (!site_pushes(site))
            continue;
        pushes = true;
        FOR_EACH (Local, local, site->saved)
            g_hash_table_add(pushed, local);
    }
    FOR_EACH (Local, local, member->locals)
        if (!g_hash_table_contains(pushed, local))
            local->field = NULL;
    if (!waiting || !pushes)
        return;
    FOR_EACH (const Local, value, waiting) {
        Local *field = copy_of(value, value->name);
        g_ptr_array_add(member->locals, field);
        FOR_EACH (const Site, site, member->sites)
            if (site_pushes(site))
                g_ptr_array_add(site->saved, field);
    }
}

static int compare_popularity(const void *left, const void *right, void *self)
{
    return (int)calls_of(self, *(Member *const *)right)->len -
           (int)calls_of(self, *(Member *const *)left)->len;
}

Held *draft_hold_calls(Draft *draft, GPtrArray *declarations)
{
    Arena *arena = draft->arena;
    Held *self = ARENA_NEW(arena, Held, 1);
    *self = (Held){draft, arena_map_by_address(arena), arena_map_by_address(arena),
                   arena_map_by_address(arena), NULL};
    GPtrArray *members = arena_list(arena);
    unsigned call_count = 0;
    FOR_EACH (Member, member, draft->members) {
        if (member->owns_frame || !member_is_fully_known(member) || draft->members->len == 1)
            return self;
        g_hash_table_insert(self->calls, member, arena_list(arena));
        g_ptr_array_add(members, member);
        call_count += member->sites->len;
    }
    FOR_EACH (const Member, member, members)
        FOR_EACH (Site, site, member->sites)
            if (!site->is_tail)
                g_ptr_array_add(calls_of(self, site->callee), site);
    /* The member with the fewest calls is left to close the cycle. */
    g_ptr_array_sort_with_data(members, compare_popularity, self);
    GPtrArray *labels = arena_list(arena), *variables = arena_list(arena);
    FOR_EACH (Member, member, members)
        if (call_count <= MAX_HELD_CALLS && can_hold(self, member))
            hold(self, member, labels, variables);
    if (labels->len == 0)
        return self;
    FOR_EACH (Member, member, members)
        choose_fields(self, member);
    Member *first = draft->members->pdata[0];
    g_ptr_array_add(
        declarations,
        piece_line(first, "/* Calls that close no cycle are held here, with no frame. */"));
    g_ptr_array_add(declarations, labels_enumeration(first, "", labels));
    g_ptr_array_extend(declarations, variables, NULL, NULL);
    return self;
}

static void append_copies(const Held *self, const Site *site, Node *out, bool saves)
{
    FOR_EACH (const Local, local, site->saved) {
        const Local *shadow = g_hash_table_lookup(self->shadows, local);
        piece_append(out, piece_copy(site->caller, saves ? shadow->name : local->name,
                                     saves ? local->name : shadow->name, local->type));
    }
}

void held_append_call(const Held *self, const Site *site, Node *out)
{
    const Local *tag = g_hash_table_lookup(self->tags, site->callee);
    if (!tag || site->callee == site->caller)
        return;
    piece_append(out, piece_line(site->caller, "%s = %s;", tag->name,
                                 site->is_held ? draft_constant(self->draft, site->label)
                                               : self->elsewhere));
    append_copies(self, site, out, true);
}

void held_append_restores(const Held *self, const Site *site, Node *out)
{
    append_copies(self, site, out, false);
}

void held_append_returns(const Held *self, Member *member, Node *out)
{
    const Local *tag = g_hash_table_lookup(self->tags, member);
    if (!tag)
        return;
    const GPtrArray *calls = calls_of(self, member);
    FOR_EACH (const Site, site, calls)
        piece_append(out, piece_if(piece_text(member, "%s == %s", tag->name,
                                              draft_constant(self->draft, site->label)),
                                   piece_goto(member, site->label), NULL));
}
