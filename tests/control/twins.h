/* What twins.c gives the rewritten subjects, and the guards of their recursive twins. */
#ifndef TESTS_CONTROL_TWINS_H
#define TESTS_CONTROL_TWINS_H

#include <stdbool.h>
#include <stddef.h>

struct pool;

void *pool_get(struct pool *pool, size_t size);
void pool_put(struct pool *pool, void *block);
void *plain_get(size_t size);
void plain_put(void *block);
void give_up(const char *function, size_t depth);

bool twin_enter(void);
void twin_leave(const bool *has_entered);
void twin_give_up(void);

/* The statement after it runs in place of a call that is not made. */
#define TWIN_IF_REFUSED                                                                            \
    __attribute__((cleanup(twin_leave))) const bool twin_has_entered = twin_enter();               \
    if (!twin_has_entered)

#endif
