/* What every generated program may use. It is pasted at the top of each batch. */
#include <alloca.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct pair {
    unsigned low, high;
};

struct bits {
    unsigned small : 3;
    unsigned large : 11;
};

struct node {
    unsigned value;
    struct node *next, *other;
};

unsigned trace, global;
int fuel;
jmp_buf on_escape;
struct node *first_node;
static struct node pool[1 << 17];
static unsigned pool_used;

unsigned note(unsigned event)
{
    trace = trace * 31 + event;
    return event;
}

unsigned blend(unsigned a, unsigned b)
{
    return a * 7 + b;
}

void release(const unsigned *resource)
{
    note(*resource);
}

struct node *new_node(unsigned value, struct node *next, struct node *other)
{
    pool[pool_used] = (struct node){value, next, other};
    return &pool[pool_used++];
}

struct node *make_list(int length, unsigned step)
{
    struct node *list = NULL;
    for (int i = length; i > 0; i--)
        list = new_node(i * step + i % 3, list, NULL);
    return list;
}

/* A spine that bends now and then, with twigs of up to two nodes. */
struct node *make_tree(int height, unsigned step)
{
    struct node *tree = NULL;
    for (int i = height; i > 0; i--) {
        struct node *twig = make_list(i % 3, step);
        tree = i % 4 ? new_node(i * step, tree, twig) : new_node(i * step, twig, tree);
    }
    return tree;
}

unsigned place_of(const struct node *node)
{
    return node == NULL ? 0 : (unsigned)(node - pool) + 1;
}

/* Prints all that a program left behind, and clears it for the next. */
void finish(int seed)
{
    for (unsigned i = 0; i < pool_used; i++)
        note(pool[i].value + 3 * place_of(pool[i].next) + 5 * place_of(pool[i].other));
    printf("program %d: %u %u\n", seed, trace, global);
    fflush(stdout);
    trace = global = pool_used = 0;
}

#define LEVEL ((unsigned)n)
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define SPELLED(value) ((unsigned)sizeof #value + (value))
#define WRAPPED(value) blend(LEVEL, value)
#define APPLY(function, ...) function(__VA_ARGS__)
#define DECLARE(name, value) unsigned name = value
#define REPEAT(name, count) for (unsigned name = 0; name < (count); name++)
#define RETURN_IF(condition, ...)                                                                  \
    do {                                                                                           \
        if (condition)                                                                             \
            return __VA_ARGS__;                                                                    \
    } while (0)
#define SKIP_IF(condition, label)                                                                  \
    if (condition)                                                                                 \
    goto label

#ifdef ALTERNATE
#define LOG(value) note(value)
#else
#define LOG(value) ((void)0)
#endif
