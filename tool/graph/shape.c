#include "tool/graph/shape.h"

const char *shape_name(Shape self)
{
    static const char *const names[] = {"tail", "linear", "tree", "nested"};
    return names[self];
}
