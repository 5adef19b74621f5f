/* Recursion whose depth follows the input, and code that only looks recursive. */
#include <stddef.h>
#include <stdlib.h>

struct node { int value, seen; struct node *left, *right, *next; };

/* expect: unbounded shape=linear "follows `node->next`" */
int sum(const struct node *node) { return node ? node->value + sum(node->next) : 0; }

/* expect: unbounded shape=tail "follows `node->next`" */
struct node *last(struct node *node) { return node->next ? last(node->next) : node; }

/* expect: unbounded shape=tree "follows `tree->left`" */
void destroy(struct node *tree) { if (!tree) return; destroy(tree->left); destroy(tree->right); free(tree); }

/* expect: unbounded shape=tree "follows `parent->left`" */
int count(struct node *parent) {
    int total = 1;
    for (struct node *child = parent->left; child; child = child->next)
        total += count(child);
    return total;
}

/* expect: unbounded shape=linear "the argument `n`" */
long factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }

/* expect: unbounded shape=tree */
static long fib(unsigned n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
long fib_of_text(const char *text) { return fib(atoi(text)); }

/* expect: unbounded shape=nested */
int ackermann(int m, int n) {
    if (m == 0) return n + 1;
    if (n == 0) return ackermann(m - 1, 1);
    return ackermann(m - 1, ackermann(m, n - 1));
}

/* expect: unbounded shape=nested */
int mccarthy(int n) { return n > 100 ? n - 10 : mccarthy(mccarthy(n + 11)); }

int is_odd(unsigned n);
/* expect: unbounded shape=tail */
int is_even(unsigned n) { return n == 0 ? 1 : is_odd(n - 1); }
int is_odd(unsigned n) { return n == 0 ? 0 : is_even(n - 1); }

/* expect: unbounded "follows `text + 1`" */
size_t length(const char *text) { return *text ? 1 + length(text + 1) : 0; }

/* expect: unbounded */
int add_from(const int *items, int i, int n) { return i >= n ? 0 : items[i] + add_from(items, i + 1, n); }

/* expect: unbounded */
int up_to_zero(int i) { return i >= 0 ? 0 : 1 + up_to_zero(i + 1); }

/* expect: unbounded */
void mark(struct node *node) { if (!node || node->seen) return; node->seen = 1; mark(node->next); }

/* expect: unbounded */
int collatz(long n) { return n == 1 ? 0 : 1 + collatz(n % 2 ? 3 * n + 1 : n / 2); }

/* expect: unbounded */
int unchanged(int n) { return n > 0 ? unchanged(n) : 0; }

/* expect: unbounded */
void permute(int *items, int depth, int n) {
    if (depth == n) return;
    for (int i = depth; i < n; i++) permute(items, depth + 1, n);
}

#define AGAIN(node) hidden((node)->next)
/* expect: unbounded */
int hidden(struct node *node) { return node ? AGAIN(node) : 0; }

/* expect: none */
size_t own_size(void) { return sizeof(own_size()); }

/* expect: none */
int shadowed(int (*shadowed)(void)) { return shadowed(); }

/* expect: none */
int disabled(void) {
#if 0
    return disabled();
#endif
    return 0;
}

/* expect: infinite */
int forever(int n) { return forever(n + 1); }

/* expect: infinite */
int both_ways(int n) { if (n > 0) return both_ways(n - 1); else return both_ways(n + 1) + 1; }

void pong(void);
/* expect: infinite */
void ping(void) { pong(); }
void pong(void) { ping(); }

/* expect: infinite */
int base_too_late(int n) { int rest = base_too_late(n - 1); return n == 0 ? 1 : n * rest; }

static void quit_at_end(const char *text) { if (!*text) exit(0); }
/* expect: unbounded */
void until_exit(const char *text) { quit_at_end(text); until_exit(text + 1); }

/* expect: unbounded */
void server(void) { for (;;) if (rand() == 0) server(); }
