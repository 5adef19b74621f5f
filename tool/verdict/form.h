/* What is known of an integer or a pointer: a linear sum of atoms, plus a number from an interval.
 * Atoms are quantities that stay fixed while a function runs, such as its arguments. */
#ifndef TOOL_VERDICT_FORM_H
#define TOOL_VERDICT_FORM_H

#include "tool/graph/linker.h"

#include <math.h>

typedef struct Interval {
    double low, high;
} Interval;

#define ANY_NUMBER ((Interval){-INFINITY, INFINITY})

Interval interval_hull(Interval self, Interval other);

static inline bool interval_covers(Interval self, Interval inner)
{
    return self.low <= inner.low && inner.high <= self.high;
}

/* self + factor * other; `factor` is not 0. */
static inline Interval interval_add(Interval self, double factor, Interval other)
{
    double low = other.low * factor, high = other.high * factor;
    return (Interval){self.low + MIN(low, high), self.high + MAX(low, high)};
}

/* The sums of any number of values from `self`. */
Interval interval_repeated(Interval self);

/* The values of a type. Those of 32 bits and more count as endless, since no stack is as deep. */
Interval range_of_type(const Type *type);

/* As range_of_type, and minds the width of a bit-field. */
Interval range_of_symbol(const Symbol *symbol);

typedef enum AtomKind {
    ATOM_PARAMETER, /* its value on entry; for a struct, its address */
    ATOM_COUNTER,   /* the value on entry of the counter in memory that is being followed */
    ATOM_PARITY,    /* of `base`: 0 or 1 */
    ATOM_AND,       /* `base` & `mask` */
    ATOM_OR,        /* `base` | `mask` */
    ATOM_REMAINDER, /* `base` modulo the atom in `entity` */
    ATOM_LOCAL,     /* the address of an automatic variable */
    ATOM_GLOBAL,    /* the address of any other variable */
    ATOM_PART,      /* the address of a field of `base` */
    ATOM_LOAD,      /* a field of `base`, or with none a global, that the cycle never writes */
} AtomKind;

typedef struct Atom Atom;
struct Atom {
    AtomKind kind;
    const Atom *base;
    Entity entity; /* a parameter's is its Symbol */
    int64_t mask;
    const char *name;
    Interval range;
    bool is_pointer;
    unsigned order; /* of its making */
};

typedef struct Atoms Atoms;
Atoms *atoms_new(Arena *arena);

/* The one atom with the kind, base, entity and mask of `wanted`. */
const Atom *atoms_get(Atoms *self, Atom wanted);
const Atom *atoms_parameter(Atoms *self, const Symbol *parameter);
const Atom *atoms_parity(Atoms *self, const Atom *base);
const Atom *atom_root(const Atom *self);

/* Whether the caller chooses its value. */
static inline bool atom_is_input(const Atom *self)
{
    return self->kind <= ATOM_REMAINDER;
}

enum { FORM_MAX_TERMS = 3 };
#define NEGLIGIBLE_FACTOR 1e-12

typedef struct Term {
    const Atom *atom;
    double factor;
} Term;

typedef struct Form {
    unsigned count;
    Term terms[FORM_MAX_TERMS]; /* by the order of their atoms */
    Interval rest;
} Form;

static inline Form form_between(Interval range)
{
    return (Form){.rest = range};
}

Form form_constant(double value);

static inline Form form_of(const Atom *atom)
{
    return (Form){.count = 1, .terms = {{atom, 1}}};
}

/* self + factor * other */
Form form_add(Form self, double factor, Form other);
Form form_scale(Form self, double factor);
Form form_shift(Form self, double amount);

/* The sum of the atoms alone. */
static inline Form form_terms(Form self)
{
    self.rest = (Interval){0, 0};
    return self;
}

/* The factor of `atom`; 0 if it is not there. */
double form_factor(const Form *self, const Atom *atom);

/* The atom that the form is exactly, or NULL. */
const Atom *form_atom(const Form *self);

bool form_is_exact(const Form *self);
bool form_is_constant(const Form *self);
bool form_has_input(const Form *self);

static inline bool form_has_same_terms(const Form *self, const Form *other)
{
    if (self->count != other->count)
        return false;
    for (unsigned i = 0; i < self->count; i++)
        if (self->terms[i].atom != other->terms[i].atom ||
            fabs(self->terms[i].factor - other->terms[i].factor) > NEGLIGIBLE_FACTOR)
            return false;
    return true;
}

/* The parity of a constant or of an atom plus a constant; otherwise 0 or 1. */
Form form_parity(const Form *self, Atoms *atoms);

/* `self & mask` for ATOM_AND, and `self | mask` for ATOM_OR. */
Form form_mask(const Form *self, AtomKind kind, int64_t mask, Atoms *atoms);

#endif
