/* The first half of the textbook style. Each statement that a jump enters, and each loop that one
 * leaves, is taken apart into labels and jumps, so that all labels end up in one list. */
#ifndef REWRITERS_STRATEGIES_FLATTEN_H
#define REWRITERS_STRATEGIES_FLATTEN_H

#include "rewriters/draft/local.h"

typedef struct Flat {
    const char *next;    /* the variable that says where to go on */
    GHashTable *targets; /* the set of labels that some jump names */
    GHashTable *entered; /* the set of statements that hold a label */
    GPtrArray *joins;    /* Node: the labels made where paths meet */
} Flat;

/* Any variables that it needs go to `declarations`. A jump to "" goes where `next` says. */
void flat_take_apart(Flat *self, Node *statements, GPtrArray *declarations);

/* The statement that makes `label` the next place. */
Node *flat_next_is(const Flat *self, Member *member, const char *label);

/* The labels, or else the jumps and label addresses, that the loop must stand in for. */
GPtrArray *flat_collect(Arena *arena, Node *root, bool labels);

/* `node`, or the nearest one above it, whose kind lies from `first` to `last`; or NULL. */
Node *piece_enclosing(Node *node, NodeKind first, NodeKind last);

/* Whether the statement before `label` surely does not run into it. */
bool label_is_fenced(const Node *label);

#endif
