/* Sets of functions, and the inclusions between them that assignments make. */
#ifndef TOOL_GRAPH_CELLS_H
#define TOOL_GRAPH_CELLS_H

#include "rewriters/model/unit.h"

/* A function that a pointer may hold. `origin` is the caller that handed it down as an argument,
 * and so is still on the stack; it is NULL once the pointer has been stored or returned. */
typedef struct Target Target;
struct Target {
    const Function *function, *origin;
    struct Cell *cell;
    Target *next;
};

typedef enum Passage {
    PASSAGE_LOCAL,    /* to an automatic variable: the origin stays */
    PASSAGE_STORE,    /* to anything else: it is forgotten */
    PASSAGE_ARGUMENT, /* in a direct call: the caller is the origin, unless there is one */
    PASSAGE_INDIRECT, /* in an indirect call: the caller is the origin */
} Passage;

typedef struct Cell {
    Target *targets;
    struct Inclusion *inclusions;
    void *call; /* what is called through this cell, for the owner of the cells to use */
} Cell;

typedef struct Cells Cells;

Cells *cells_new(Arena *arena);

/* The cell of a pair of addresses, made on first use. `part` may be NULL. */
Cell *cells_get(Cells *self, const void *owner, const void *part);

void cells_add(Cells *self, Cell *cell, const Function *function, const Function *origin);

/* From now on `to` holds whatever `from` does. `caller` is the function that passes it. */
void cells_include(Cells *self, Cell *from, Cell *to, Passage passage, const Function *caller);

/* Spreads targets until one reaches a cell with a `call`, and returns it; NULL when all is done. */
const Target *cells_spread(Cells *self);

#endif
