/* What the analyses need to know of a C type. A parser without type information gives
 * TYPE_UNKNOWN, never NULL. */
#ifndef REWRITERS_MODEL_TYPE_H
#define REWRITERS_MODEL_TYPE_H

#include "rewriters/model/source.h"

typedef enum TypeKind {
    TYPE_UNKNOWN,
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INTEGER, /* characters and enumerations too */
    TYPE_FLOATING,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_RECORD, /* a struct or a union */
    TYPE_FUNCTION,
    TYPE_OTHER, /* complex, vector and the like */
} TypeKind;

/* The text on each side of a declared name: "int (*" and ")[3]", or "size_t " and "". */
typedef struct Declarator {
    const char *before, *after;
} Declarator;

typedef struct Type Type;

/* A field of a record, or an enumerator, which has no `type`. */
typedef struct TypeMember {
    const char *name; /* "" for an anonymous member */
    const Type *type;
    int64_t value;      /* a field's offset in bits */
    unsigned bit_width; /* 0 unless a bit-field */
} TypeMember;

struct Type {
    TypeKind kind; /* seen through typedefs and _Atomic */
    /* Canonical and without top-level qualifiers. Types of one unit are the same when these are. */
    const char *identity;
    /* Declares an object of this type that can be assigned: typedef names are kept, and const
     * is dropped from the top level and from array elements (through a typedef that hides it).
     * `before` is NULL when the type has no name that C can write. */
    Declarator declarator;
    const Type *target;     /* pointee, element or result */
    size_t count;           /* of an array's elements, where constant */
    size_t size, alignment; /* 0 when unknown */
    GPtrArray *members;     /* TypeMember; NULL unless Job.lists_members */
    bool is_signed, is_enum;
    bool is_const, is_volatile, is_atomic;   /* of the object, or of an array's elements */
    bool has_const_member, has_array_member; /* at any depth of a record or an array of them */
    bool is_variably_modified;
    bool is_local;   /* `declarator` or `identity` names a type declared inside a function */
    bool is_va_list; /* as declared, also where a parameter was adjusted to a pointer */
};

static inline bool type_is_scalar(const Type *self)
{
    return self->kind >= TYPE_BOOL && self->kind <= TYPE_POINTER;
}

static inline bool type_equals(const Type *self, const Type *other)
{
    return self->kind != TYPE_UNKNOWN && g_strcmp0(self->identity, other->identity) == 0;
}

#endif
