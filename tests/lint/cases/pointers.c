/* Cycles through function pointers, and pointers that make none. */
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

struct node { int kind; struct node *left, *right; };
typedef int Handler(struct node *);

static int leaf(struct node *n) { return n->kind; }
static int negate(struct node *n);
static Handler *const table[] = {leaf, negate};
/* expect: unbounded */
int evaluate(struct node *n) { return table[n->kind](n); }
static int negate(struct node *n) { return -evaluate(n->left); }

struct command { const char *name; Handler *run; };
static int repeat(struct node *n);
static const struct command commands[] = {{"leaf", leaf}, {"repeat", repeat}};
/* expect: unbounded */
int dispatch(struct node *n) { const struct command *found = &commands[n->kind]; return found->run(n); }
static int repeat(struct node *n) { return dispatch(n->left); }

struct visitor { int (*visit)(struct visitor *, struct node *); };
/* expect: unbounded */
static int visit_pair(struct visitor *v, struct node *n) { return n ? v->visit(v, n->left) : 0; }
void make_visitor(struct visitor *v) { v->visit = visit_pair; }

/* expect: unbounded */
int through_local(struct node *n) { Handler *next = n->kind ? through_local : leaf; return (*next)(n->left); }

static Handler *hook;
/* expect: unbounded */
static int through_global(struct node *n) { return n ? hook(n->left) : 0; }
void install(void) { hook = &through_global; }

static int returned(struct node *n);
static Handler *choose(int kind) { return kind ? returned : leaf; }
/* expect: unbounded */
static int returned(struct node *n) { return choose(n->kind)(n->left); }

static int filled_in(struct node *n);
static void fill(Handler **out) { *out = filled_in; }
/* expect: unbounded */
static int filled_in(struct node *n) { Handler *next; fill(&next); return n ? next(n->left) : 0; }

static int each_child(struct node *n, Handler *action) { return n->left ? action(n->left) : 0; }
/* expect: unbounded */
int through_callback(struct node *n) { return each_child(n, through_callback); }

/* expect: unbounded */
static int fixed_point(void *self, int n) { return n ? ((int (*)(void *, int))self)(self, n - 1) : 0; }
int start_fixed_point(int n) { return fixed_point((void *)fixed_point, n); }

/* expect: unbounded */
static int compare(const void *a, const void *b) {
    const struct node *n = a;
    if (n->left) qsort(n->left, 2, sizeof *n, compare);
    return a != b;
}

static void release(struct node **n);
/* expect: unbounded */
void drop(struct node *n) { __attribute__((cleanup(release))) struct node *child = n->left; }
static void release(struct node **n) { if (*n) drop(*n); }

static int guarded(struct node *n, int depth);
static int (*const guarded_table[])(struct node *, int) = {guarded};
/* expect: bounded limit=8 */
static int guarded(struct node *n, int depth) { return depth < 8 ? guarded_table[n->kind](n->left, depth + 1) : 0; }

/* expect: none */
static int apply(Handler *action, struct node *n) { return action(n); }
/* expect: none */
static int inner_user(struct node *n) { return apply(leaf, n); }
int outer_user(struct node *n) { return apply(inner_user, n); }

static int call_it(Handler *action, struct node *n) { return action(n); }
static int forward(Handler *action, struct node *n) { return call_it(action, n); }
/* expect: none */
static int forwarded_user(struct node *n) { return forward(leaf, n); }
int forwarding_user(struct node *n) { return forward(forwarded_user, n); }

/* expect: none */
int same_type(struct node *n) { extern Handler *unknown; return unknown(n); }
Handler *elsewhere = same_type;

struct stream { Handler *read, *close; };
/* expect: none */
static int close_stream(struct node *n) { extern struct stream *current; return current->read(n); }
struct stream file_stream = {.read = leaf, .close = close_stream};

struct layer { Handler *send; };
static const struct layer lower = {leaf};
/* expect: none */
static int send_upper(struct node *n) { return lower.send(n); }
const struct layer upper = {send_upper};

/* expect: none */
void on_signal(int number) { signal(number, on_signal); }

/* expect: none */
void *spawn(void *data) { pthread_t thread; pthread_create(&thread, NULL, spawn, data); return NULL; }

/* expect: none */
void *next_state(void) { return (void *)next_state; }

/* expect: none */
int ruled_out(struct node *n) {
    Handler *next = n->kind ? ruled_out : leaf;
    return next == ruled_out ? 0 : next(n->left);
}

/* expect: unbounded */
int ruled_in_again(struct node *n) {
    Handler *next = leaf;
    if (next == ruled_in_again || !n) return 0;
    next = ruled_in_again;
    return next(n->left);
}
