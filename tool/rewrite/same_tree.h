/* Proves an expansion: the function must parse to the tree that it had. */
#ifndef TOOL_REWRITE_SAME_TREE_H
#define TOOL_REWRITE_SAME_TREE_H

#include "rewriters/model/unit.h"

/* The first node of `before` that `after` does not match, or NULL. Braces and empty statements
 * do not count, since an #if around a statement may need them. */
const Node *first_difference(const Function *before, const Function *after);

#endif
