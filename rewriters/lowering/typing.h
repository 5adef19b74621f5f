/* What can be said of an expression's type under all flags. A temporary needs a declaration that
 * is right in every configuration, and the tree has the types of only one. */
#ifndef REWRITERS_LOWERING_TYPING_H
#define REWRITERS_LOWERING_TYPING_H

#include "rewriters/draft/local.h"

/* Whether `expression` is sure to have its present type, as that is spelled, under all flags. */
bool piece_has_sure_type(const Node *expression);

/* Whether its type is worked out from its operands', so that it loses their typedef names. */
bool piece_is_arithmetic(const Node *node);

/* The type of a temporary for the value of `node`. */
const Type *piece_type_to_hold(const Node *node);

/* Whether under all flags each arm has the type `wanted`, or is a constant that any type holds. */
bool piece_arms_suit(const Node *conditional, const Type *wanted);

/* Whether a macro in the type of either may put a conversion between them under other flags. */
bool piece_may_need_conversion(const Node *call, Local *local);

#endif
