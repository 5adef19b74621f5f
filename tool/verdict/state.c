/* A full set merges its two most similar states. One that keeps growing, as at the head of a loop,
 * merges with widening, so that every analysis ends. */
#include "tool/verdict/state.h"

#include <string.h>

enum { ADDITIONS_BEFORE_WIDENING = 16 };

void state_copy(State *self, const State *other)
{
    self->facts.count = other->facts.count;
    memcpy(self->facts.items, other->facts.items, other->facts.count * sizeof(Fact));
    self->count = other->count;
    memcpy(self->slots, other->slots, other->count * sizeof(Slot));
}

const Form *state_find(const State *self, const void *key)
{
    for (unsigned i = 0; i < self->count; i++)
        if (self->slots[i].key == key)
            return &self->slots[i].value;
    return NULL;
}

void state_forget(State *self, const void *key)
{
    for (unsigned i = 0; i < self->count; i++)
        if (self->slots[i].key == key)
            self->slots[i] = self->slots[--self->count];
}

static unsigned worth(const Slot *slot)
{
    return 2 * slot->kind + form_has_input(&slot->value);
}

static bool says_nothing(const Form *value)
{
    return isinf(value->rest.low) && isinf(value->rest.high);
}

void state_set(State *self, Slot slot)
{
    state_forget(self, slot.key);
    if (says_nothing(&slot.value))
        return;
    if (self->count < STATE_CAPACITY) {
        self->slots[self->count++] = slot;
        return;
    }
    Slot *least = self->slots;
    for (Slot *other = self->slots; other < self->slots + self->count; other++)
        if (worth(other) < worth(least))
            least = other;
    if (worth(least) <= worth(&slot))
        *least = slot;
}

static bool covers_value(const Form *wide, const State *other, const Form *value)
{
    if (!value)
        return false;
    if (form_has_same_terms(wide, value))
        return interval_covers(wide->rest, value->rest);
    return wide->count == 0 && interval_covers(wide->rest, facts_bound(&other->facts, *value));
}

static bool covers(const State *self, const State *other)
{
    for (const Slot *slot = self->slots; slot < self->slots + self->count; slot++)
        if (!covers_value(&slot->value, other, state_find(other, slot->key)))
            return false;
    for (unsigned i = 0; i < self->facts.count; i++)
        if (!facts_imply(&other->facts, &self->facts.items[i]))
            return false;
    return true;
}

static void join(State *self, const State *other, bool widens)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < self->count; i++) {
        Slot slot = self->slots[i];
        const Form *value = state_find(other, slot.key);
        if (!value)
            continue;
        Interval theirs = value->rest;
        if (!form_has_same_terms(&slot.value, value)) {
            slot.value = form_between(facts_bound(&self->facts, slot.value));
            theirs = facts_bound(&other->facts, *value);
        }
        Interval *rest = &slot.value.rest;
        if (theirs.low < rest->low)
            rest->low = widens ? -INFINITY : theirs.low;
        if (theirs.high > rest->high)
            rest->high = widens ? INFINITY : theirs.high;
        if (!says_nothing(&slot.value))
            self->slots[kept++] = slot;
    }
    self->count = kept;
    facts_join(&self->facts, &other->facts);
}

/* Roughly how much of `self` a merge would lose. */
static unsigned loss(const State *self, const State *other)
{
    unsigned total = 0;
    for (const Slot *slot = self->slots; slot < self->slots + self->count; slot++) {
        const Form *value = state_find(other, slot->key);
        if (!value || !form_has_same_terms(&slot->value, value) ||
            !interval_covers(slot->value.rest, value->rest))
            total += 2U << worth(slot);
    }
    for (const Fact *fact = self->facts.items; fact < self->facts.items + self->facts.count; fact++)
        if (!facts_imply(&other->facts, fact))
            total += fact->sum.terms[0].atom->is_pointer ? 1 : 3;
    return total;
}

static void drop(StateSet *self, unsigned index)
{
    g_free(self->states[index]);
    self->count--;
    for (unsigned i = index; i < self->count; i++) {
        self->states[i] = self->states[i + 1];
        self->is_fresh[i] = self->is_fresh[i + 1];
    }
}

static void merge_nearest(StateSet *self)
{
    bool widens = self->additions > ADDITIONS_BEFORE_WIDENING;
    unsigned kept = 0, merged = self->count - 1, least = G_MAXUINT;
    for (unsigned late = widens ? self->count - 1 : 1; late < self->count; late++) {
        for (unsigned early = 0; early < late; early++) {
            const State *a = self->states[early], *b = self->states[late];
            unsigned cost = loss(a, b) + loss(b, a);
            if (cost < least) {
                least = cost;
                kept = early;
                merged = late;
            }
        }
    }
    join(self->states[kept], self->states[merged], widens);
    self->is_fresh[kept] = true;
    drop(self, merged);
}

bool state_set_add(StateSet *self, const State *state, unsigned room)
{
    for (unsigned i = 0; i < self->count; i++)
        if (covers(self->states[i], state))
            return false;
    for (unsigned i = self->count; i-- > 0;)
        if (covers(state, self->states[i]))
            drop(self, i);
    self->states[self->count] = g_new(State, 1);
    state_copy(self->states[self->count], state);
    self->is_fresh[self->count++] = true;
    self->additions++;
    if (self->count > room)
        merge_nearest(self);
    return true;
}

void state_set_clear(StateSet *self)
{
    while (self->count)
        drop(self, self->count - 1);
}
