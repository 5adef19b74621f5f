/* Small questions about expressions that the analyses share. */
#ifndef TOOL_VERDICT_SYNTAX_H
#define TOOL_VERDICT_SYNTAX_H

#include "rewriters/model/unit.h"

/* The outermost parentheses around `node`, or `node` itself. */
const Node *syntax_outermost(const Node *node);

/* The expression inside any parentheses and casts. */
const Node *syntax_uncast(const Node *node);

/* Whether `node` is what an assignment, an increment or a decrement changes. */
bool syntax_is_target(const Node *node);
bool syntax_is_addressed(const Node *node);
bool syntax_is_before_dot(const Node *node);
bool syntax_is_in_loop(const Node *node);
bool syntax_may_be_integer(const Node *node);

/* Whether `call` is to one of `names`, which are separated by single spaces. */
bool syntax_calls_any(const Node *call, const char *names);

/* Whether `call` is to memset or its kin, which overwrite what their first argument points at. */
bool syntax_overwrites(const Node *call);

/* The value of an integer constant expression, `const` variables included. */
bool syntax_constant(const Node *node, double *value);

/* The source of `node` on one line, cut short if it is long. */
const char *syntax_text(Arena *arena, const Function *function, const Node *node);

#endif
