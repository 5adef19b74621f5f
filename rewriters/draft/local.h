/* The names that a member declares: finding, adding and renaming them. */
#ifndef REWRITERS_DRAFT_LOCAL_H
#define REWRITERS_DRAFT_LOCAL_H

#include "rewriters/draft/piece.h"

Local *local_add(Member *member, const Symbol *symbol, Span scope);
Declared *local_declare(Local *self, Node *variable, uint32_t offset);

/* A new variable with a name like `wanted`, for code at `offset`. */
Local *local_temporary(Member *member, const char *wanted, const Type *type, uint32_t offset);

/* What `name` means at `offset`, if the member declares it. */
Local *local_find(const Member *member, const char *name, uint32_t offset);

/* Whether some flags compile both a declaration of `self` and the text in `branch`. */
bool local_may_exist_in(const Local *self, const Branch *branch);

static inline const char *local_reference(const Local *self)
{
    self = self->alias ? self->alias : self;
    return self->reference ? self->reference : self->name;
}

static inline Declared *local_first_declared(const Local *self)
{
    return self->declarations->pdata[0];
}

/* The innermost branch that holds all its declarations, or the one that holds its only one. */
const Branch *local_branch(const Local *self);

/* `statement` where `self` is declared, for text in `known`. */
Node *local_where_declared(const Local *self, Node *statement, const Branch *known);

/* Whether the argument at `position` is the caller's parameter of the same name as the callee's. */
bool site_passes_on(const Site *site, uint32_t position);

/* Both ask for the expansion of each macro that names `self`. */
void local_rename(Local *self, const char *wanted);
void local_refer_as(Local *self, const char *reference);

#endif
