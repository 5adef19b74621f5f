/* The calls to replace: finding them in the tree, and making each a Site. */
#ifndef REWRITERS_LOWERING_SITES_H
#define REWRITERS_LOWERING_SITES_H

#include "rewriters/draft/local.h"

/* Sets Piece.holds_call from each call up. */
void member_mark_calls(Member *self);

/* Adds to `out` the statement for a call whose operands are lifted. A call through a pointer
 * becomes a test for each member that it may reach, and then the call as it was. */
void site_add(Node *call, Local *destination, Node *out);

/* Fills Member.sites from the tree, and names their labels. */
void member_list_sites(Member *self);

/* A name for the value of a call, or of an expression around one. */
const char *site_value_name(const Node *expression);

/* Declares a temporary for the value of a call in the words of the callee's definition. */
void site_copy_result_declarator(Local *temporary, const Node *expression);

/* Whether `expression` is a call to members that all return only 0 or 1. */
bool site_returns_truth(const Node *expression);

/* Makes the jumps that other flags may compile in `span` part of the tree, or excludes them. */
void member_reveal_jumps(Member *self, Span span);

#endif
