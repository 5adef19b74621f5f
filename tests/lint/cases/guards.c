/* Guards that really limit the depth. */
#include <setjmp.h>
#include <stdbool.h>
#include <stdlib.h>

#define MAX_DEPTH 64
enum { DEEPEST = 32 };
struct node { struct node *left, *right; int kind; };
struct options { int max_depth; };
struct parser { const char *at; int depth, max_depth; unsigned nesting; jmp_buf failure; };

/* expect: bounded limit=65 shape=tree */
int up(struct node *n, int depth) {
    if (!n || depth > MAX_DEPTH) return 0;
    return up(n->left, depth + 1) + up(n->right, depth + 1);
}

/* expect: bounded limit=32 */
void around_call(struct node *n, int level) { if (n && level < DEEPEST) around_call(n->left, level + 1); }

/* expect: bounded limit=10 */
void stepped_first(struct node *n, unsigned depth) { if (++depth > 10) return; stepped_first(n->left, depth); }

/* expect: bounded limit=50 */
void by_two(struct node *n, int depth) { if (depth >= 100) return; by_two(n->left, depth + 2); }

/* expect: bounded limit=16 */
void exactly(struct node *n, int depth) { if (depth == 16) return; exactly(n->left, depth + 1); }

/* expect: bounded limit=20 */
static int down(struct node *n, int remaining) { return !n || remaining <= 0 ? 0 : down(n->left, remaining - 1); }
int start_down(struct node *n) { return down(n, 20); }

/* expect: bounded limit=8 */
static int down_to_zero(struct node *n, unsigned budget) { return budget == 0 ? -1 : down_to_zero(n->left, budget - 1); }
static int wrapper(struct node *n, unsigned amount) { return down_to_zero(n, amount); }
int start_wrapper(struct node *n) { return wrapper(n, 8); }

/* expect: bounded "configured" */
static int down_from_setting(struct node *n, int left) { return left < 1 ? 0 : down_from_setting(n->left, left - 1); }
int start_setting(struct node *n, const struct options *o) { return down_from_setting(n, o->max_depth); }

/* expect: bounded "to `max_depth`" */
int to_setting(struct node *n, const struct options *o, int depth) {
    return depth > o->max_depth ? -1 : to_setting(n->left, o, depth + 1);
}

/* expect: bounded "to `max_depth`" */
int to_parameter(struct node *n, int depth, int max_depth) {
    return depth >= max_depth ? -1 : to_parameter(n->left, depth + 1, max_depth);
}

int recursion_limit = 100;
/* expect: bounded "to `recursion_limit`" */
void to_global(struct node *n, int depth) { if (depth < recursion_limit) to_global(n->left, depth + 1); }

static const int ceiling = 3 * 4;
/* expect: bounded limit=12 */
void to_const(struct node *n, int depth) { if (depth < ceiling) to_const(n->left, depth + 1); }

/* expect: bounded limit=20 */
long small_factorial(int n) { if (n > 20) return -1; return n < 1 ? 1 : n * small_factorial(n - 1); }

/* expect: bounded limit=200 */
void narrow(struct node *n, unsigned char depth) { if (depth < 200) narrow(n->left, depth + 1); }

/* expect: bounded limit=9 */
void through_flag(struct node *n, int depth) { bool too_deep = depth > 8; if (!too_deep) through_flag(n->left, depth + 1); }

/* expect: bounded limit=9 */
void by_goto(struct node *n, int depth) { if (depth > 8) goto out; by_goto(n->left, depth + 1); out:; }

/* expect: bounded limit=9 */
void by_exit(struct node *n, int depth) { if (__builtin_expect(!!(depth > 8 || !n), 0)) exit(1); by_exit(n->left, depth + 1); }

static bool too_deep(int depth) { return depth >= 40; }
/* expect: bounded limit=40 */
void by_predicate(struct node *n, int depth) { if (too_deep(depth)) return; by_predicate(n->left, depth + 1); }

static void second(struct node *n, int level);
/* expect: bounded limit=30 */
void first(struct node *n, int depth) { if (depth < 30) second(n, depth); }
static void second(struct node *n, int level) { first(n->left, level + 1); first(n->right, level + 1); }

/* expect: bounded limit=64 */
int in_field(struct parser *p) {
    if (p->depth >= MAX_DEPTH) return -1;
    p->depth++;
    while (*p->at++ == '[')
        if (in_field(p) < 0) return -1;
    p->depth--;
    return 0;
}

/* expect: bounded limit=63 */
bool field_exactly(struct parser *p) {
    if (++p->nesting == 64) return false;
    while (*p->at++ == '[')
        if (!field_exactly(p)) return false;
    p->nesting--;
    return true;
}

#define ENTER(p) do { if (++(p)->depth > 12) return -1; } while (0)
#define LEAVE(p) ((p)->depth--)
/* expect: bounded limit=12 */
int in_macro(struct parser *p) { ENTER(p); if (*p->at++) in_macro(p); LEAVE(p); return 0; }

static void fail(struct parser *p) { longjmp(p->failure, 1); }
static void enter(struct parser *p) { if (++p->depth > p->max_depth) fail(p); }
static void leave(struct parser *p) { p->depth--; }
static void term(struct parser *p);
/* expect: bounded "to `max_depth`" */
void expression(struct parser *p) { enter(p); do term(p); while (*p->at++ == '+'); leave(p); }
static void term(struct parser *p) { if (*p->at++ == '(') expression(p); }

static int try_enter(struct parser *p) { if (p->depth >= 5) return 0; p->depth += 1; return 1; }
/* expect: bounded limit=5 */
void helper_result(struct parser *p) { int ok = try_enter(p); if (!ok) return; helper_result(p); helper_result(p); leave(p); }

/* expect: bounded limit=7 */
void saved(struct parser *p) {
    int before = p->depth;
    if (before >= 7) return;
    for (int i = 0; i < 3; i++) { p->depth = before + 1; saved(p); }
    p->depth = before;
}

static int global_depth;
/* expect: bounded limit=100 */
void in_global(struct node *n) {
    if (!n || global_depth >= 100) return;
    global_depth++; in_global(n->left); in_global(n->right); global_depth--;
}

/* expect: bounded limit=3 */
void in_static(struct node *n) { static _Thread_local int calls; if (++calls <= 3) in_static(n->left); --calls; }

/* expect: bounded limit=25 */
void behind_pointer(struct node *n, int *depth) { if (*depth >= 25) return; ++*depth; behind_pointer(n->left, depth); --*depth; }

struct matcher { int left; struct { int level; } limits; struct parser *parser; };
/* expect: bounded limit=200 */
static void match(struct matcher *m, const char *s) {
    if (m->left-- == 0) abort();
    if (*s) match(m, s + 1);
    m->left++;
}
void start_match(const char *s) { struct matcher m; m.left = 200; match(&m, s); }

/* expect: bounded limit=4 */
void nested_field(struct matcher *m) { if (m->limits.level > 3) return; m->limits.level++; nested_field(m); m->limits.level--; }

/* expect: bounded limit=4 */
void through_link(struct matcher *m) { if (m->parser->depth > 3) return; m->parser->depth++; through_link(m); m->parser->depth--; }

struct scope { int depth; };
/* expect: bounded limit=6 */
void child_scope(struct node *n, const struct scope *outer) {
    struct scope inner = {.depth = outer->depth + 1};
    if (inner.depth <= 6) child_scope(n->left, &inner);
}

/* expect: bounded limit=6 */
void by_value(struct node *n, struct scope scope) { if (++scope.depth <= 6) by_value(n->left, scope); }

/* expect: bounded limit=15 */
void two_counters(struct node *n, int depth, int level) {
    if (n->kind && depth < 10) two_counters(n->left, depth + 1, level);
    if (!n->kind && level < 5) two_counters(n->right, depth, level + 1);
}

struct reader { int depth, has_failed; const char *error; };
static void complain(struct reader *r, const char *message) { r->error = message; }
static void descend(struct reader *r) { if (++r->depth > 9) complain(r, "too deep"); }
/* expect: bounded limit=9 */
void by_message(struct reader *r) { descend(r); while (!r->error && rand()) by_message(r); r->depth--; }

/* expect: bounded limit=9 */
void by_error_flag(struct reader *r, int depth) { if (depth >= 9) r->has_failed = 1; if (!r->has_failed) by_error_flag(r, depth + 1); }
