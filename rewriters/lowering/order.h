/* The order of operands that C leaves open (6.5p3), as the project's compiler has it on x86-64. */
#ifndef REWRITERS_LOWERING_ORDER_H
#define REWRITERS_LOWERING_ORDER_H

#include "rewriters/draft/local.h"

/* The position of the child of `node` that runs as number `turn`. */
uint32_t operand_in_turn(const Node *node, uint32_t turn);

/* Puts the value of `operand` in a new temporary, by a statement added to `out`. Returns the
 * name that now stands in its place. */
Node *operand_spill(Node *operand, const char *wanted, const Type *type, Node *out);

/* Computes now, by statements added to `out`, whatever of `operand` the effects `later` could
 * change or notice. For an lvalue that is only its address. */
void operand_settle(Node *operand, unsigned later, Node *out);

/* The offset of the first of the user's text in `node`. */
uint32_t piece_offset(const Node *node);

#endif
