/* Cycles that become one loop. */
#include "subjects.h"

#include <stddef.h>

static long result = 5;

long run_linear(struct pool *pool, int depth)
{
    /* guard run_linear: refuse(result) */
    long result = depth;
    begin(depth);
    if (depth == 0)
        return 1;
    /* The caller's own clean-up must run when the call is not made. */
    long *held = hold(result);
    result = note(run_linear(pool, depth - 1)) * 3 % 1009 + *held;
    let_go(held);
    return result;
}

static long count_down(struct pool *pool, int depth, long total, int unread)
{
    /* guard count_down: refuse(-total - unread) */
    (void)unread;
    begin(total);
    return depth ? count_down(pool, depth - 1, total + depth, depth) : total;
}

long run_tail(struct pool *pool, int depth)
{
    return count_down(pool, depth, result, 0);
}

static void visit(struct pool *pool, int depth, long *total)
{
    /* guard visit: refuse(--*total) */
    begin(depth);
    for (int i = 0; i < 3 && depth > 0; i++) {
        long below = i;
        visit(pool, i == 1 ? depth - 1 : depth > 1, &below);
        *total += note(below);
    }
}

long run_tree(struct pool *pool, int depth)
{
    long total = 0;
    visit(pool, depth, &total);
    return total;
}

static struct pair swap(struct pool *pool, const int depth)
{
    /* guard swap: (struct pair){refuse(-1), depth} */
    begin(depth);
    struct pair below = depth ? swap(pool, depth - 1) : (struct pair){1, 2};
    return (struct pair){note(below.right) + depth, below.left};
}

long run_records(struct pool *pool, int depth)
{
    struct pair pair = swap(pool, depth);
    return pair.left * 7 + pair.right;
}

/* Not even its first frame is a local. */
static long fill(struct pool *pool, int depth, const long *above)
{
    /* guard fill: refuse(-1) */
    long row[200];
    row[0] = depth;
    begin(above ? above[0] : 0);
    return depth ? note(fill(pool, depth - 1, row)) + row[0] : 0;
}

long run_large(struct pool *pool, int depth)
{
    return fill(pool, depth, NULL);
}

/* Its `depth` is of another type than its callers', and it has no pool. */
static double halve(unsigned short depth, struct pool *passed)
{
    /* guard halve: refuse(depth) / 2.0 */
    begin(-depth);
    return depth ? (double)note(run_mutual(passed, depth - 1)) / 2 : 0;
}

long run_mutual(struct pool *pool, int depth)
{
    /* guard run_mutual: refuse(-depth) */
    begin(depth);
    if (depth == 0)
        return 3;
    double first = halve(depth - 1, pool);
    return (long)(first + halve(0, pool)) + depth;
}
