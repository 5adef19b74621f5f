/* How a cycle's calls sit in its functions. */
#ifndef TOOL_GRAPH_SHAPE_H
#define TOOL_GRAPH_SHAPE_H

#include "rewriters/model/cycle.h"

typedef enum Shape {
    SHAPE_TAIL,   /* nothing is left to do after any call */
    SHAPE_LINEAR, /* at most one call on any path */
    SHAPE_TREE,   /* several calls on a path, or one in a loop */
    SHAPE_NESTED, /* a call's result is an argument of another */
} Shape;

Shape shape_of(const Cycle *cycle);
const char *shape_name(Shape self);

#endif
