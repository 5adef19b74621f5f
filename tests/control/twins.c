/* Holds each rewritten subject against its twin, which is still recursive and has guards.
 *
 *   twins limit N      the twins allow N active calls; every depth up to beyond N is tried
 *   twins fail         each allocation fails in turn; the twins refuse the same calls
 *   twins threads N    as `limit`, from several threads at once
 *
 * It prints each subject's name and how many of its runs met a limit. */
#include "twins.h"

#include "cases/subjects.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 2000, MAX_CALLS = 1 << 15, THREADS = 4 };

typedef long Run(struct pool *pool, int depth);

#define SUBJECTS(X)                                                                                \
    X(linear)                                                                                      \
    X(tail) X(tree) X(records) X(large) X(mutual) X(variadic) X(ring) X(across) X(beyond) X(storage)
#define DECLARE(name) Run twin_run_##name;
#define LIST(name) {#name, run_##name, twin_run_##name},
SUBJECTS(DECLARE)

static const struct subject {
    const char *name;
    Run *rewritten, *twin;
} subjects[] = {SUBJECTS(LIST)};

struct pool {
    long allocations, live, failures;
    long first_failure, last_failure; /* counted from 1 */
};

/* What one run did. */
typedef struct Log {
    unsigned long trace;
    long value, calls, refusals;
    bool has_overflowed;
    size_t overflow_depth;
    bool was_refused[MAX_CALLS];
} Log;

/* The subjects' hooks take no state. */
static _Thread_local struct {
    struct pool pool;
    Log *log;
    const Log *replayed;
    long limit, active;
    jmp_buf escape;
    const char *subject;
    int depth;
} now;

static void expect(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "%s at depth %d, failing allocations %ld to %ld: %s\n", now.subject, now.depth,
            now.pool.first_failure, now.pool.last_failure, what);
    abort();
}

long note(long event)
{
    now.log->trace = now.log->trace * 31 + (unsigned long)event;
    return event;
}

void begin(long event)
{
    expect(++now.log->calls < MAX_CALLS, "too many calls");
    note(event);
}

long refuse(long value)
{
    now.log->was_refused[now.log->calls++] = true;
    now.log->refusals++;
    return note(value);
}

long *hold(long value)
{
    long *held = malloc(sizeof *held);
    *held = value;
    return held;
}

void let_go(long *held)
{
    free(held);
}

void give_up(const char *function, size_t depth)
{
    expect(*function, "the handler got no name");
    now.log->has_overflowed = true;
    now.log->overflow_depth = depth;
    longjmp(now.escape, 1);
}

bool twin_enter(void)
{
    if (now.active >= now.limit || (now.replayed && now.replayed->was_refused[now.log->calls]))
        return false;
    now.active++;
    return true;
}

void twin_leave(const bool *has_entered)
{
    now.active -= *has_entered;
}

void twin_give_up(void)
{
    give_up("twin", (size_t)now.active);
}

void *pool_get(struct pool *pool, size_t size)
{
    expect(pool == &now.pool, "the allocator got another context");
    pool->allocations++;
    if (pool->allocations >= pool->first_failure && pool->allocations <= pool->last_failure) {
        pool->failures++;
        return NULL;
    }
    pool->live++;
    return malloc(size);
}

void pool_put(struct pool *pool, void *block)
{
    expect(pool == &now.pool && block, "the allocator got back another context, or no block");
    pool->live--;
    free(block);
}

void *plain_get(size_t size)
{
    void *block = pool_get(&now.pool, size);
    errno = ENOMEM;
    return block;
}

void plain_put(void *block)
{
    pool_put(&now.pool, block);
    errno = EINVAL;
}

static void observe(Run *run, Log *log, const Log *replayed)
{
    memset(log, 0, sizeof *log);
    now.log = log;
    now.replayed = replayed;
    now.active = 0;
    errno = EDOM;
    if (!setjmp(now.escape))
        log->value = run(&now.pool, now.depth);
    expect(errno == EDOM, "errno changed");
    expect(now.pool.live == 0, "the stack leaked");
}

/* Returns whether a limit was met. */
static bool compare(const struct subject *subject, int depth, struct pool pool)
{
    Log rewritten, twin;
    now.subject = subject->name;
    now.depth = depth;
    now.pool = pool;
    observe(subject->rewritten, &rewritten, NULL);
    bool has_failed = now.pool.failures > 0;
    /* A large chunk that is denied is asked for again in a smaller size. */
    expect(!pool.first_failure ||
               rewritten.refusals + rewritten.has_overflowed <= now.pool.failures,
           "a call was refused though its frame could be allocated");
    if (has_failed && rewritten.has_overflowed)
        return true;
    observe(subject->twin, &twin, has_failed ? &rewritten : NULL);
    expect(rewritten.refusals == twin.refusals, "other calls were refused");
    expect(rewritten.trace == twin.trace, "the events differ");
    expect(rewritten.value == twin.value, "the results differ");
    expect(rewritten.has_overflowed == twin.has_overflowed, "only one of the two overflowed");
    expect(rewritten.overflow_depth == twin.overflow_depth, "the handler got another depth");
    return rewritten.refusals > 0 || rewritten.has_overflowed;
}

static long try_depths(const struct subject *subject)
{
    long met = 0;
    for (int depth = 0; depth < now.limit + 5; depth++)
        met += compare(subject, depth, (struct pool){0});
    return met;
}

static long try_failures(const struct subject *subject)
{
    long met = 0;
    for (long failing = 1;; failing++) {
        compare(subject, DEEPEST, (struct pool){.first_failure = failing, .last_failure = failing});
        if (now.pool.failures == 0)
            return met;
        met += compare(subject, DEEPEST,
                       (struct pool){.first_failure = failing, .last_failure = LONG_MAX});
    }
}

/* `limit` is the text of a number, or NULL for failing allocations. */
static void *try_subjects(void *limit)
{
    now.limit = limit ? strtol(limit, NULL, 10) : LONG_MAX;
    for (size_t i = 0; i < sizeof subjects / sizeof *subjects; i++)
        printf("%s %ld\n", subjects[i].name,
               limit ? try_depths(&subjects[i]) : try_failures(&subjects[i]));
    return NULL;
}

int main(int argc, char **argv)
{
    if (argc < 3 || strcmp(argv[1], "threads") != 0) {
        try_subjects(argc < 3 ? NULL : argv[2]);
        return 0;
    }
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, try_subjects, argv[2]) != 0)
            return 1;
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return 0;
}
