/* The rule for calls that cannot repeat, such as a retry with its flag set or a call with a
 * normalized argument: what the call passes contradicts what the next call would need. What all
 * callers pass becomes a fact in the callee, which carries a flag around a longer cycle. */
#include "tool/verdict/component.h"

enum { MOST_LESSONS = 8 };

/* A copy of a transition that can take more facts. */
typedef struct Trial {
    Transition transition;
    const Transition *source;
    State state;
} Trial;

static Trial *trial_of(Arena *arena, const Transition *source)
{
    Trial *trial = ARENA_NEW(arena, Trial, 1);
    trial->transition = *source;
    trial->transition.state = &trial->state;
    trial->source = source;
    state_copy(&trial->state, source->state);
    /* An argument that may wrap around is not the sum that it looks like. */
    for (unsigned i = trial->state.count; i-- > 0;) {
        Slot slot = trial->state.slots[i];
        Interval range = ((const Atom *)slot.key)->range;
        if (!interval_covers(range, transition_bound(source, slot.value)) ||
            facts_allow_overflow(&source->state->facts, slot.value, range))
            state_forget(&trial->state, slot.key);
    }
    return trial;
}

static bool can_follow(const Analysis *analysis, const Trial *first, const Trial *second)
{
    Facts known = first->state.facts;
    const Facts *needed = &second->state.facts;
    for (const Fact *fact = needed->items; fact < needed->items + needed->count; fact++) {
        Form value = analysis_substitute(analysis, &first->state, form_terms(fact->sum));
        bool is_whole = fact->sum.count == 1 || fabs(fact->sum.terms[1].factor) == 1;
        if (!is_whole || fact->sum.count > 2)
            continue;
        if (!(fact->is_exclusion
                  ? facts_assume_nonzero(&known, form_shift(value, -fact->sum.rest.low))
                  : facts_assume_within(&known, value, fact->sum.rest)))
            return false;
    }
    return true;
}

/* The trials that can both follow another and be followed by one. */
static GPtrArray *keep_linked(const Component *component, Arena *arena, const GPtrArray *trials)
{
    GHashTable *outgoing = arena_map_by_address(arena);
    GHashTable *is_preceded = arena_map_by_address(arena),
               *is_followed = arena_map_by_address(arena);
    FOR_EACH (Function, member, component->members)
        g_hash_table_insert(outgoing, member, arena_list(arena));
    FOR_EACH (Call, call, trials)
        g_ptr_array_add(g_hash_table_lookup(outgoing, call->caller), call);
    FOR_EACH (Trial, first, trials) {
        const GPtrArray *next = g_hash_table_lookup(outgoing, first->transition.call.callee);
        FOR_EACH (Trial, second, next) {
            bool is_news = !g_hash_table_contains(is_followed, first) ||
                           !g_hash_table_contains(is_preceded, second);
            if (is_news && can_follow(component->analysis, first, second)) {
                g_hash_table_add(is_followed, first);
                g_hash_table_add(is_preceded, second);
            }
        }
    }
    GPtrArray *kept = arena_list(arena);
    FOR_EACH (Trial, trial, trials)
        if (g_hash_table_contains(is_followed, trial) && g_hash_table_contains(is_preceded, trial))
            g_ptr_array_add(kept, trial);
    return kept;
}

/* The ranges of the inputs of each function, as a State, over all of `trials` that call it. */
static GHashTable *ranges_on_entry(Arena *arena, const GPtrArray *trials)
{
    GHashTable *entries = arena_map_by_address(arena);
    FOR_EACH (Trial, trial, trials) {
        State *entry = g_hash_table_lookup(entries, trial->transition.call.callee);
        bool is_first = !entry;
        if (is_first) {
            entry = ARENA_NEW(arena, State, 1);
            state_copy(entry, &trial->state);
            g_hash_table_insert(entries, (void *)trial->transition.call.callee, entry);
        }
        for (Slot *slot = entry->slots; slot < entry->slots + entry->count; slot++) {
            const Form *value = state_find(&trial->state, slot->key);
            Interval range = value ? transition_bound(&trial->transition, *value) : ANY_NUMBER;
            slot->value = form_between(is_first ? range : interval_hull(slot->value.rest, range));
        }
    }
    return entries;
}

static GPtrArray *learn(Arena *arena, const GPtrArray *trials)
{
    GHashTable *entries = ranges_on_entry(arena, trials);
    GPtrArray *kept = arena_list(arena);
    FOR_EACH (Trial, trial, trials) {
        const State *entry = g_hash_table_lookup(entries, trial->transition.call.caller);
        bool is_possible = entry != NULL;
        for (unsigned i = 0; is_possible && i < entry->count; i++)
            is_possible = facts_assume_within(&trial->state.facts, form_of(entry->slots[i].key),
                                              entry->slots[i].value.rest);
        if (is_possible)
            g_ptr_array_add(kept, trial);
    }
    return kept;
}

/* The last test of an input before a call that was ruled out. */
static const Test *deciding_test(const Component *component, const GPtrArray *left)
{
    FOR_EACH (Transition, transition, component->transitions) {
        if (transition->state->facts.count == 0 ||
            g_ptr_array_find((GPtrArray *)left, transition, NULL))
            continue;
        const GArray *tests = analysis_trace(component->analysis, transition->call.caller)->tests;
        const Facts *facts = &transition->state->facts;
        const Atom *subject = facts->items[facts->count - 1].sum.terms[0].atom;
        for (guint i = 0; i < tests->len; i++)
            if (form_factor(&g_array_index(tests, Test, i).difference, subject) != 0)
                return &g_array_index(tests, Test, i);
    }
    return NULL;
}

Cut cut_by_contradiction(const Component *component)
{
    g_autoptr(Arena) scratch = arena_new();
    GPtrArray *trials = arena_list(scratch);
    FOR_EACH (Transition, transition, component->transitions)
        g_ptr_array_add(trials, trial_of(scratch, transition));
    trials = keep_linked(component, scratch, trials);
    bool is_single = trials->len == 0 && component->members->len == 1;
    guint lessons = MIN(component->members->len + 1, MOST_LESSONS);
    for (guint i = 0; i < lessons && trials->len == component->transitions->len; i++)
        trials = keep_linked(component, scratch, learn(scratch, trials));
    if (trials->len == component->transitions->len)
        return (Cut){0};

    Cut cut = {.left = arena_list(component->arena),
               .kind = VERDICT_BOUNDED,
               .reason = "the call changes what led to it, so it cannot keep repeating",
               .limit = is_single && component->transitions->len == 1};
    FOR_EACH (Trial, trial, trials)
        g_ptr_array_add(cut.left, (void *)trial->source);
    const Test *test = deciding_test(component, cut.left);
    if (test) {
        cut.guard = test_place(test);
        cut.guard_note = "this comes out differently after the call";
    }
    return cut;
}
