/* Parameters as variables that a jump assigns. */
#ifndef REWRITERS_STRATEGIES_PARAMETERS_H
#define REWRITERS_STRATEGIES_PARAMETERS_H

#include "rewriters/draft/local.h"

/* Arranges the passing of each call's arguments: an order in which no parameter is assigned
 * before its last use, with temporaries where there is none. Comes before liveness. */
void member_order_arguments(Member *self);

/* Appends the assignments. */
void site_append_arguments(const Site *site, Node *out);

/* Renames each parameter that hides a type which the new declarations need. */
void member_free_type_names(Member *self);

/* For a function that keeps its head: makes each const or restrict parameter assignable, or gives
 * it a copy that is. */
void member_copy_fixed_parameters(Member *self);

/* `(void)name;` for the parameters that the function no longer reads, or with `all`, never did. */
void member_append_unused(Member *self, bool all, Node *out);

/* A value of any type for an argument that is not used. Declarations go to `declarations`. */
const char *dummy_value(Member *member, const Type *type, Declarator declarator,
                        GPtrArray *declarations);

#endif
