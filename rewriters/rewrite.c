/* Splits a cycle around what cannot be rewritten, drafts each group that is left, and works out
 * what still recurses. A member that is refused on the way starts it all again without it. */
#include "rewriters/rewrite.h"

#include "rewriters/draft/local.h"
#include "rewriters/obstacles.h"
#include "rewriters/passes.h"
#include "rewriters/preprocessor/expansions.h"
#include "rewriters/strategies/placement.h"
#include "rewriters/strategies/policy.h"

/* An interpreter really nests through its setjmp. So from this size on, the members on the paths
 * to one are rewritten too, and their native frames are gone when it is called. The other members
 * that such a cycle keeps mostly report errors, and paths through them are left as they are. */
enum { WHOLE_CYCLE_SIZE = 24 };

typedef struct Attempt {
    Session *session;
    Arena *arena;
    const RewriteOptions *options;
    bool may_merge;
    GHashTable *kept;     /* the set of functions that stay */
    GHashTable *replaced; /* the set of Call that a rewrite takes care of */
    GPtrArray *drafts;
    guint largest_group;
    CycleRewrite rewrite;
} Attempt;

static void keep(Attempt *self, GPtrArray *refusals, const Refusal *refusal)
{
    if (refusal && g_hash_table_add(self->kept, (void *)refusal->function))
        g_ptr_array_add(refusals, (void *)refusal);
}

static GPtrArray *usable_calls(Arena *arena, const Cycle *cycle, GPtrArray *refusals)
{
    GPtrArray *usable = arena_list(arena), *groups = arena_list(arena);
    GHashTable *by_node = arena_map_by_address(arena);
    FOR_EACH (Call, call, cycle->calls) {
        if (call_is_impossible(call))
            continue;
        GPtrArray *targets = g_hash_table_lookup(by_node, call->node);
        if (!targets) {
            g_hash_table_insert(by_node, (void *)call->node, targets = arena_list(arena));
            g_ptr_array_add(groups, targets);
        }
        g_ptr_array_add(targets, call);
    }
    FOR_EACH (GPtrArray, targets, groups) {
        Refusal *refusal = obstacle_at_call(arena, targets);
        if (refusal) {
            refusal->is_of_call = true;
            g_ptr_array_add(refusals, refusal);
        } else {
            g_ptr_array_extend(usable, targets, NULL, NULL);
        }
    }
    return usable;
}

static Refusal *note_of(Arena *arena, const Member *member, uint32_t offset, const char *reason)
{
    Refusal *refusal = ARENA_NEW(arena, Refusal, 1);
    *refusal = (Refusal){member->function, {member->source, offset}, reason, false};
    return refusal;
}

static void note_member(Attempt *self, Member *member)
{
    Arena *arena = self->arena;
    SupportUse *use = ARENA_NEW(arena, SupportUse, 1);
    *use = (SupportUse){member->function, member_start(member), self->options->includes_runtime};
    g_ptr_array_add(self->rewrite.uses, use);
    FOR_EACH (const Branch, branch, member->excluded)
        g_ptr_array_add(self->rewrite.warnings,
                        note_of(arena, member, branch->group->span.begin,
                                "a branch of this #if could not be understood, so the function now "
                                "has an #error for it; run unrecurse under its flags"));
    if (policy_lacks_overflow_value(member))
        g_ptr_array_add(self->rewrite.warnings,
                        note_of(arena, member, member->function->name_offset,
                                "unlike others in its cycle, this function has no overflow value, "
                                "so a call of it that meets a limit aborts; give it one"));
    FOR_EACH (const Site, site, member->sites) {
        GString *saved = arena_string(arena);
        FOR_EACH (const Local, local, member->locals)
            if (g_ptr_array_find(site->saved, local, NULL) ||
                (local->home == HOME_FRAME && span_holds(local->scope, site->offset)))
                g_string_append_printf(saved, "%s%s", saved->len ? ", " : "", local->name);
        CallNote *note = ARENA_NEW(arena, CallNote, 1);
        *note = (CallNote){member->function,
                           {member->source, site->offset},
                           site->label,
                           saved->str,
                           site->is_tail};
        g_ptr_array_add(self->rewrite.calls, note);
    }
}

static bool wants_expansions(const Member *member)
{
    return g_hash_table_size(member->expansions) > 0 || member->distributions->len > 0;
}

/* Returns false if a member was refused. */
static bool draft_group(Attempt *self, GPtrArray *members, GPtrArray *calls, bool is_reentered,
                        GPtrArray *refusals)
{
    Draft *draft = draft_new(self->session, self->options, members, calls);
    g_ptr_array_add(self->drafts, draft);
    draft->is_reentered = is_reentered;
    const char *strategy = draft_run_passes(draft, calls, self->may_merge);
    bool is_refused = false, is_expanded = false;
    FOR_EACH (Member, member, draft->members) {
        if (!wants_expansions(member))
            continue;
        /* A draft of text that macros still hide says little about what can be rewritten. */
        member->refusal = NULL;
        is_expanded = true;
        if (!member_write_expansions(member, self->rewrite.expansions))
            g_hash_table_add(self->rewrite.reshaped, (void *)member->function);
    }
    FOR_EACH (Member, member, draft->members) {
        if (member->refusal)
            keep(self, refusals,
                 note_of(self->arena, member, member->refused_at.offset, member->refusal));
        is_refused |= member->refusal != NULL;
    }
    if (is_refused || is_expanded)
        return !is_refused;
    FOR_EACH (Member, member, draft->members)
        note_member(self, member);
    FOR_EACH (Call, call, calls)
        if (g_hash_table_contains(draft->members_by_function, call->callee))
            g_hash_table_add(self->replaced, call);
    g_ptr_array_extend(self->rewrite.edits, draft->edits, NULL, NULL);
    if (members->len > self->largest_group)
        self->rewrite.strategy = strategy;
    self->largest_group = MAX(self->largest_group, members->len);
    self->rewrite.frame_size = MAX(self->rewrite.frame_size, draft->frame_size);
    self->rewrite.is_merged |= draft->protocol == PROTOCOL_LOOP && members->len > 1;
    return true;
}

static bool draft_part(Attempt *self, const Cycle *part, bool is_reentered, GPtrArray *refusals)
{
    GPtrArray *members = arena_list(self->arena), *calls = arena_list(self->arena);
    bool has_setjmp = false;
    FOR_EACH (Function, function, part->members) {
        if (g_hash_table_contains(self->kept, function))
            has_setjmp |= function_calls_setjmp(function);
        else
            g_ptr_array_add(members, function);
    }
    bool is_large = members->len >= WHOLE_CYCLE_SIZE;
    is_reentered = !is_large && (is_reentered || members->len < part->members->len);
    GPtrArray *groups = cycles_find(self->arena, members, part->calls);
    if (groups->len > 0 && is_large && has_setjmp) {
        FOR_EACH (Call, call, part->calls)
            if (!g_hash_table_contains(self->kept, call->caller) &&
                !(call->is_indirect && g_hash_table_contains(self->kept, call->callee)))
                g_ptr_array_add(calls, call);
        return draft_group(self, members, calls, is_reentered, refusals);
    }
    FOR_EACH (const Cycle, group, groups)
        if (!draft_group(self, group->members, group->calls, is_reentered, refusals))
            return false;
    return true;
}

/* Adds the shortest way from `call` back to its caller. */
static void add_way_back(GHashTable *outgoing, Call *call, GHashTable *found)
{
    g_autoptr(GHashTable) reached_by = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_hash_table_insert(reached_by, (void *)call->callee, call);
    g_ptr_array_add(reached, (void *)call->callee);
    for (guint i = 0; !g_hash_table_contains(reached_by, call->caller) && i < reached->len; i++) {
        const GPtrArray *calls = g_hash_table_lookup(outgoing, reached->pdata[i]);
        FOR_EACH (Call, next, calls) {
            if (!g_hash_table_contains(reached_by, next->callee)) {
                g_hash_table_insert(reached_by, (void *)next->callee, next);
                g_ptr_array_add(reached, (void *)next->callee);
            }
        }
    }
    for (Call *step = g_hash_table_lookup(reached_by, call->caller); step;
         step = step == call ? NULL : g_hash_table_lookup(reached_by, step->caller))
        g_hash_table_add(found, step);
}

/* Every call that was not replaced lies on a cycle that still uses the native stack. */
static GPtrArray *remaining_cycles(const Attempt *self, const Cycle *cycle)
{
    GHashTable *outgoing = arena_map_by_address(self->arena),
               *found = arena_map_by_address(self->arena);
    FOR_EACH (Function, function, cycle->members)
        g_hash_table_insert(outgoing, function, arena_list(self->arena));
    FOR_EACH (Call, call, cycle->calls)
        g_ptr_array_add(g_hash_table_lookup(outgoing, call->caller), call);
    FOR_EACH (Call, call, cycle->calls)
        if (!g_hash_table_contains(self->replaced, call) && !call_is_impossible(call) &&
            !g_hash_table_contains(found, call))
            add_way_back(outgoing, call, found);
    GPtrArray *calls = arena_list(self->arena);
    FOR_EACH (Call, call, cycle->calls)
        if (g_hash_table_contains(found, call))
            g_ptr_array_add(calls, call);
    return cycles_find(self->arena, cycle->members, calls);
}

static gboolean is_from_draft(G_GNUC_UNUSED void *name, void *draft, void *drafts)
{
    return g_ptr_array_find(drafts, draft, NULL);
}

static void begin_attempt(Attempt *self)
{
    Arena *arena = self->arena;
    g_hash_table_foreach_remove(self->session->global_names, is_from_draft, self->drafts);
    self->replaced = arena_map_by_address(arena);
    self->largest_group = 0;
    self->rewrite = (CycleRewrite){.expansions = arena_list(arena),
                                   .edits = arena_list(arena),
                                   .reshaped = arena_map_by_address(arena),
                                   .uses = arena_list(arena),
                                   .warnings = arena_list(arena),
                                   .calls = arena_list(arena)};
}

CycleRewrite rewrite_cycle(Session *session, const Cycle *cycle, const RewriteOptions *options,
                           const GPtrArray *refusals, bool may_merge)
{
    Arena *arena = session->arena;
    Attempt self = {session,
                    arena,
                    options,
                    may_merge,
                    arena_map_by_address(arena),
                    .drafts = arena_list(arena)};
    GPtrArray *all_refusals = arena_list(arena);
    FOR_EACH (const Refusal, refusal, refusals)
        keep(&self, all_refusals, refusal);
    FOR_EACH (const Function, function, cycle->members)
        keep(&self, all_refusals, obstacle_in_function(arena, cycle, function));
    GPtrArray *calls = usable_calls(arena, cycle, all_refusals);
    GPtrArray *parts = cycles_find(arena, cycle->members, calls);
    for (bool is_done = false; !is_done;) {
        begin_attempt(&self);
        is_done = true;
        FOR_EACH (const Cycle, part, parts)
            is_done =
                is_done && draft_part(&self, part, calls->len < cycle->calls->len, all_refusals);
    }
    self.rewrite.refusals = all_refusals;
    self.rewrite.remaining = self.rewrite.expansions->len ? NULL : remaining_cycles(&self, cycle);
    return self.rewrite;
}
