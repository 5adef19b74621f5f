/* Recursive functions for each strategy. A comment that begins with "guard" gives a function's
 * overflow value, and marks where its recursive twin checks the limits itself.
 *
 * A call of run_NAME(pool, depth) has about `depth` calls active at its deepest. */
#ifndef SUBJECTS_H
#define SUBJECTS_H

struct pool;

struct pair {
    long left, right;
};

/* Each records an event, so that the order of calls and returns shows. */
void begin(long event);
long refuse(long value);
long note(long event);

/* A block from the heap, which leaks unless it is let go. */
long *hold(long value);
void let_go(long *held);

long run_linear(struct pool *pool, int depth);
long run_tail(struct pool *pool, int depth);
long run_tree(struct pool *pool, int depth);
long run_records(struct pool *pool, int depth);
long run_large(struct pool *pool, int depth);
long run_mutual(struct pool *pool, int depth);
long run_variadic(struct pool *pool, int depth);
long run_ring(struct pool *pool, int depth);
long run_across(struct pool *pool, int depth);
long run_beyond(struct pool *pool, int depth);
long run_storage(struct pool *pool, int depth);

#endif
