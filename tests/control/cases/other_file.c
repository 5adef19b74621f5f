/* The rest of a cycle across files, and a function whose frames differ in size. */
#include "subjects.h"

static long own_value(int depth)
{
    return -depth;
}

long run_beyond(struct pool *pool, int depth)
{
    /* guard run_beyond: refuse(own_value(depth)) */
    begin(-depth);
    return depth ? run_across(pool, depth - 1) + depth : own_value(1);
}

long run_storage(struct pool *pool, int depth)
{
    /* guard run_storage: refuse(-5) */
    long row[depth % 5 + 1];
    begin(row[depth % 5] = depth);
    long below = depth ? run_storage(pool, depth - 1) : 0;
    return note(below) % 1009 + row[depth % 5];
}
