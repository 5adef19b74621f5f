/* Cycles that become resumable functions. */
#include "subjects.h"

#include <stdarg.h>

static long add(struct pool *pool, int depth, ...)
{
    /* guard add: refuse(-depth) */
    va_list arguments;
    va_start(arguments, depth);
    long extra = va_arg(arguments, long);
    va_end(arguments);
    begin(extra);
    return depth ? note(add(pool, depth - 1, extra + 1)) % 1009 + extra : 0;
}

long run_variadic(struct pool *pool, int depth)
{
    return add(pool, depth, 1L);
}

static void ring_last(struct pool *pool, int depth, long *total)
{
    /* guard ring_last: refuse(*total -= 2) */
    begin(depth);
    *total = depth ? run_ring(pool, depth - 1) : 1;
}

/* Too large to share a frame with the others. */
static long ring_middle(struct pool *pool, int depth)
{
    /* guard ring_middle: refuse(-3) */
    long row[100];
    begin(row[depth % 100] = depth);
    if (depth > 0)
        ring_last(pool, depth - 1, &row[depth % 100]);
    return note(row[depth % 100]);
}

long run_ring(struct pool *pool, int depth)
{
    /* guard run_ring: refuse(-4) */
    begin(depth);
    return depth ? ring_middle(pool, depth - 1) * 3 % 1009 + ring_middle(pool, 0) : 2;
}

static long own_value(int depth)
{
    return depth % 7;
}

long run_across(struct pool *pool, int depth)
{
    /* guard run_across: refuse(own_value(depth)) */
    begin(depth);
    return depth ? note(run_beyond(pool, depth - 1)) % 1009 + run_beyond(pool, 0)
                 : own_value(8);
}
