/* Arithmetic is that of the reals. Division leaves its rounding in the interval, which is how
 * `(low + high) / 2 - low` comes out as half of `high - low`. */
#include "tool/verdict/form.h"

#include "rewriters/model/lexer.h"

#include <stdlib.h>

Interval interval_hull(Interval self, Interval other)
{
    return (Interval){MIN(self.low, other.low), MAX(self.high, other.high)};
}

Interval interval_repeated(Interval self)
{
    return (Interval){self.low < 0 ? -INFINITY : 0, self.high > 0 ? INFINITY : 0};
}

static Interval range_of_bits(size_t bits, bool is_signed)
{
    if (bits == 0 || bits >= 32)
        return (Interval){is_signed ? -INFINITY : 0, INFINITY};
    double count = (double)(UINT32_C(1) << bits);
    return is_signed ? (Interval){-count / 2, count / 2 - 1} : (Interval){0, count - 1};
}

Interval range_of_type(const Type *type)
{
    if (type && type->kind == TYPE_BOOL)
        return (Interval){0, 1};
    if (type && type->kind == TYPE_POINTER)
        return (Interval){0, INFINITY};
    if (type && type->kind == TYPE_INTEGER && type->size)
        return range_of_bits(type->size * 8, type->is_signed);
    return ANY_NUMBER;
}

Interval range_of_symbol(const Symbol *symbol)
{
    if (!symbol->is_bit_field || !symbol->place.source)
        return range_of_type(symbol->type);
    const Source *source = symbol->place.source;
    Lexer lexer = lexer_over(source->text, (Span){symbol->place.offset, source->length});
    lexer_next_code(&lexer);
    bool has_colon = token_is(lexer_next_code(&lexer), ":");
    Token width = lexer_next_code(&lexer);
    bool is_plain =
        has_colon && width.kind == TOKEN_NUMBER && token_is_any(lexer_next_code(&lexer), "; ,");
    return range_of_bits(is_plain ? strtoul(width.text, NULL, 0) : 1, symbol->type->is_signed);
}

struct Atoms {
    Arena *arena;
    GHashTable *known;
};

static guint hash_atom(const void *key)
{
    const Atom *atom = key;
    return (g_direct_hash(atom->base) * 31 + g_direct_hash(atom->entity)) * 8 + atom->kind;
}

static gboolean is_same_atom(const void *left, const void *right)
{
    const Atom *a = left, *b = right;
    return a->kind == b->kind && a->base == b->base && a->entity == b->entity && a->mask == b->mask;
}

Atoms *atoms_new(Arena *arena)
{
    Atoms *self = ARENA_NEW(arena, Atoms, 1);
    *self = (Atoms){arena, arena_adopt(arena, g_hash_table_new(hash_atom, is_same_atom),
                                       (GDestroyNotify)g_hash_table_unref)};
    return self;
}

const Atom *atoms_get(Atoms *self, Atom wanted)
{
    Atom *atom = g_hash_table_lookup(self->known, &wanted);
    if (!atom) {
        atom = ARENA_NEW(self->arena, Atom, 1);
        *atom = wanted;
        atom->order = g_hash_table_size(self->known);
        g_hash_table_add(self->known, atom);
    }
    return atom;
}

const Atom *atoms_parameter(Atoms *self, const Symbol *parameter)
{
    return atoms_get(self, (Atom){.kind = ATOM_PARAMETER,
                                  .entity = parameter,
                                  .name = parameter->name,
                                  .range = range_of_type(parameter->type),
                                  .is_pointer = parameter->type->kind == TYPE_POINTER});
}

const Atom *atoms_parity(Atoms *self, const Atom *base)
{
    return atoms_get(self, (Atom){.kind = ATOM_PARITY, .base = base, .name = "", .range = {0, 1}});
}

const Atom *atom_root(const Atom *self)
{
    while (self->base)
        self = self->base;
    return self;
}

Form form_constant(double value)
{
    return form_between((Interval){value, value});
}

Form form_scale(Form self, double factor)
{
    if (factor == 0)
        return form_constant(0);
    for (unsigned i = 0; i < self.count; i++)
        self.terms[i].factor *= factor;
    double low = self.rest.low * factor, high = self.rest.high * factor;
    self.rest = (Interval){MIN(low, high), MAX(low, high)};
    return self;
}

Form form_shift(Form self, double amount)
{
    self.rest.low += amount;
    self.rest.high += amount;
    return self;
}

Form form_add(Form self, double factor, Form other)
{
    other = form_scale(other, factor);
    Form sum = {.rest = {self.rest.low + other.rest.low, self.rest.high + other.rest.high}};
    if (isinf(sum.rest.low) && isinf(sum.rest.high))
        return sum;
    for (unsigned i = 0, j = 0; i < self.count || j < other.count;) {
        bool is_mine = j == other.count ||
                       (i < self.count && self.terms[i].atom->order < other.terms[j].atom->order);
        Term term = is_mine ? self.terms[i++] : other.terms[j++];
        if (!is_mine && i < self.count && self.terms[i].atom == term.atom)
            term.factor += self.terms[i++].factor;
        if (fabs(term.factor) < NEGLIGIBLE_FACTOR)
            continue;
        if (sum.count == FORM_MAX_TERMS)
            return form_between(ANY_NUMBER);
        sum.terms[sum.count++] = term;
    }
    return sum;
}

double form_factor(const Form *self, const Atom *atom)
{
    for (unsigned i = 0; i < self->count; i++)
        if (self->terms[i].atom == atom)
            return self->terms[i].factor;
    return 0;
}

const Atom *form_atom(const Form *self)
{
    bool is_plain = self->count == 1 && self->terms[0].factor == 1 && form_is_exact(self) &&
                    self->rest.low == 0;
    return is_plain ? self->terms[0].atom : NULL;
}

bool form_is_exact(const Form *self)
{
    return self->rest.low == self->rest.high;
}

bool form_is_constant(const Form *self)
{
    return self->count == 0 && form_is_exact(self);
}

bool form_has_input(const Form *self)
{
    for (unsigned i = 0; i < self->count; i++)
        if (atom_is_input(self->terms[i].atom))
            return true;
    return false;
}

Form form_parity(const Form *self, Atoms *atoms)
{
    bool is_simple = self->count == 0 || (self->count == 1 && fabs(self->terms[0].factor) == 1);
    if (!is_simple || !form_is_exact(self))
        return form_between((Interval){0, 1});
    bool is_odd = fmod(self->rest.low, 2) != 0;
    if (self->count == 0)
        return form_constant(is_odd);
    Form parity = form_of(atoms_parity(atoms, self->terms[0].atom));
    return is_odd ? form_add(form_constant(1), -1, parity) : parity;
}

Form form_mask(const Form *self, AtomKind kind, int64_t mask, Atoms *atoms)
{
    if (kind == ATOM_AND && mask == 1 &&
        (!form_atom(self) || form_atom(self)->kind <= ATOM_COUNTER))
        return form_parity(self, atoms);
    if (form_is_constant(self)) {
        int64_t bits = (int64_t)self->rest.low;
        return form_constant((double)(kind == ATOM_AND ? bits & mask : bits | mask));
    }
    Interval range = kind == ATOM_AND && mask >= 0 ? (Interval){0, (double)mask} : ANY_NUMBER;
    const Atom *base = form_atom(self);
    if (base && base->kind <= ATOM_COUNTER) {
        if (base->range.low == 0 && (kind == ATOM_AND || mask >= 0))
            range.low = 0;
        return form_of(atoms_get(
            atoms, (Atom){.kind = kind, .base = base, .mask = mask, .name = "", .range = range}));
    }
    if (base && kind == ATOM_AND && mask >= 0 && base->kind == ATOM_OR)
        range.low = (double)(base->mask & mask);
    if (base && kind == ATOM_AND && mask >= 0 && base->kind == ATOM_AND)
        range.high = (double)(base->mask & mask);
    return form_between(range);
}
