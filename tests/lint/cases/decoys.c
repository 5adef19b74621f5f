/* Guards that do not limit the depth. None of these may ever be called safe. */
#include <assert.h>
#include <limits.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node { struct node *left, *right; int kind, depth, height; };
struct parser { const char *at; int depth, max_depth, position, remaining; unsigned char small; unsigned bits : 4; };

/* expect: unbounded */
void indents(struct node *n, int depth) { if (!n) return; printf("%*s", depth, ""); indents(n->left, depth + 1); }

/* expect: unbounded "does not advance" */
void not_advanced(struct node *n, int depth) { if (depth > 64) return; not_advanced(n->left, depth); }

/* expect: unbounded "does not advance" */
void postfix(struct node *n, int depth) { if (depth > 64) return; postfix(n->left, depth++); }

/* expect: unbounded "does not advance" */
void one_side(struct node *n, int depth) { if (!n || depth > 64) return; one_side(n->left, depth + 1); one_side(n->right, depth); }

/* expect: unbounded "resets" */
void reset(struct node *n, int depth) { if (!n || depth > 64) return; reset(n->left, depth + 1); reset(n->right, 0); }

/* expect: unbounded "after the call" */
int after(struct node *n, int depth) { if (!n) return 0; int r = after(n->left, depth + 1); return depth > 64 ? -1 : r; }

/* expect: unbounded "whatever it finds" */
void only_logs(struct node *n, int depth) { if (depth > 64) puts("deep"); if (n) only_logs(n->left, depth + 1); }

/* expect: unbounded "step over" */
void leaps(struct node *n, int depth) { if (depth == 63) return; leaps(n->left, depth + 2); }

/* expect: unbounded */
static void starts_beyond(struct node *n, int depth) { if (depth == 10) return; starts_beyond(n->left, depth + 1); }
void start_beyond(struct node *n) { starts_beyond(n, 11); }

/* expect: unbounded "wraps" */
void narrow(struct node *n, unsigned char depth) { if (depth > 300) return; if (n) narrow(n->left, depth + 1); }

/* expect: unbounded "wrap" */
void narrow_step(struct node *n, unsigned char depth) { if (depth > 254) return; narrow_step(n->left, depth + 2); }

/* expect: unbounded */
void narrow_cast(struct node *n, int depth) { if ((unsigned char)depth > 200) return; narrow_cast(n->left, depth + 256); }

/* expect: unbounded */
void narrow_field(struct parser *p) { if (++p->small > 255) return; if (*p->at++) narrow_field(p); p->small--; }

/* expect: unbounded */
void bit_field(struct parser *p) { if (p->bits > 20) return; p->bits++; if (*p->at++) bit_field(p); p->bits--; }

/* expect: unbounded */
static void never_negative(struct node *n, unsigned budget) { if (budget < 0 || !n) return; never_negative(n->left, budget - 1); }
void start_never_negative(struct node *n) { never_negative(n, 10); }

/* expect: unbounded */
static void under_zero(struct node *n, unsigned budget) { if (budget == 0) return; under_zero(n->left, budget - 2); }
void start_under_zero(struct node *n) { under_zero(n, 9); }

/* expect: unbounded */
void no_limit_at_all(struct node *n, int depth) { if (depth == INT_MAX) return; no_limit_at_all(n->left, depth + 1); }

/* expect: unbounded "limit changes" */
void limit_grows(struct node *n, int depth, int max_depth) { if (depth > max_depth) return; limit_grows(n->left, depth + 1, max_depth + 1); }

/* expect: unbounded */
void limit_raised(struct parser *p, int depth) { if (depth > p->max_depth) return; p->max_depth++; limit_raised(p, depth + 1); }

/* expect: unbounded */
void limit_is_data(struct node *root, int depth) { if (depth < root->height) limit_is_data(root, depth + 1); }

/* expect: unbounded "wherever the caller" */
static void callers_budget(struct node *n, int budget) { if (budget > 0) callers_budget(n->left, budget - 1); }
void start_budget(struct node *n, const char *text) { callers_budget(n, 5); callers_budget(n, atoi(text)); }

/* expect: unbounded */
void wrong_way(struct node *n, int depth) { if (depth > 64) return; wrong_way(n->left, depth - 1); }

/* expect: unbounded */
void inverted(struct node *n, int depth) { if (depth < 64) return; inverted(n->left, depth + 1); }

/* expect: unbounded */
void unless_trusted(struct node *n, int depth) { if (depth > 64 && n->kind) return; unless_trusted(n->left, depth + 1); }

/* expect: unbounded */
void clamped(struct node *n, int depth) { if (depth > 64) depth = 64; if (n) clamped(n->left, depth + 1); }

/* expect: unbounded */
void sometimes(struct node *n, int depth) { if (depth > 64) return; sometimes(n->left, depth + (n->kind != 0)); }

/* expect: unbounded */
void other_variable(struct node *n, int depth, int level) { if (depth > 64) return; other_variable(n->left, depth, level + 1); }

/* expect: unbounded */
void shadowed(struct node *n, int depth) { { int depth = 0; if (depth > 64) return; } if (n) shadowed(n->left, depth + 1); }

void adjust(int *depth);
/* expect: unbounded */
void escapes(struct node *n, int depth) { if (depth > 64) return; adjust(&depth); escapes(n->left, depth + 1); }

/* expect: unbounded */
void jumped_over(struct node *n, int depth) { if (n->kind) goto go; if (depth > 64) return; go: jumped_over(n->left, depth + 1); }

static int check(int depth) { return depth > 64 ? -1 : 0; }
/* expect: unbounded */
void result_ignored(struct node *n, int depth) { check(depth); if (n) result_ignored(n->left, depth + 1); }

#define ASSERT(condition) ((void)0)
/* expect: unbounded */
void compiled_out(struct node *n, int depth) { ASSERT(depth < 64); if (n) compiled_out(n->left, depth + 1); }

/* expect: unbounded */
void only_assumed(struct node *n, int depth) { if (depth > 64) __builtin_unreachable(); if (n) only_assumed(n->left, depth + 1); }

/* expect: unbounded */
void only_asserted(struct node *n, int depth) { assert(depth < 64); if (n) only_asserted(n->left, depth + 1); }

static int value(struct parser *p);
static int array(struct parser *p) { if (p->depth >= 64) return -1; p->depth++; int r = value(p); p->depth--; return r; }
static int object(struct parser *p) { return value(p); }
/* expect: unbounded "the cycle shown" */
static int value(struct parser *p) { char c = *p->at++; return c == '[' ? array(p) : c == '{' ? object(p) : 0; }
int parse(struct parser *p) { return value(p); }

/* expect: unbounded "goes around" */
void before_guard(struct node *n, int depth) {
    if (n->kind) { before_guard(n->right, depth + 1); return; }
    if (depth > 64) return;
    before_guard(n->left, depth + 1);
}

/* expect: unbounded "does not advance" */
void undone(struct parser *p) { if (++p->depth > 64) return; p->depth--; undone(p); }

/* expect: unbounded */
void counted_after(struct parser *p) { if (p->depth > 64) return; counted_after(p); p->depth++; }

/* expect: unbounded */
void left_twice(struct parser *p) {
    if (p->depth > 64 || !*p->at++) return;
    p->depth++; left_twice(p); left_twice(p); p->depth -= 2;
}

/* expect: unbounded */
void zeroed_on_exit(struct parser *p) {
    if (p->depth > 64) return;
    p->depth++;
    while (*p->at++ == '[') zeroed_on_exit(p);
    p->depth = 0;
}

static void restart_now(struct parser *p) { p->depth = 0; }
static void restart_soon(struct parser *p) { puts("soon"); restart_now(p); }
static void restart_later(struct parser *p) { puts("later"); restart_soon(p); }
static void restart(struct parser *p) { puts("restart"); restart_later(p); }
/* expect: unbounded */
void reset_far_away(struct parser *p) { if (++p->depth > 64) return; if (*p->at++) restart(p); reset_far_away(p); }

/* expect: unbounded */
void wiped(struct parser *p) { if (++p->depth > 64) return; memset(p, 0, sizeof *p); wiped(p); }

/* expect: unbounded */
void replaced(struct parser *p, const struct parser *start) { if (++p->depth > 64) return; *p = *start; replaced(p, start); }

/* expect: unbounded */
void in_copy(struct parser *p) { struct parser copy = *p; if (++copy.depth > 64) return; in_copy(p); }

/* expect: unbounded */
void fresh(struct parser *p) { if (++p->depth > 64) return; struct parser inner = {.at = p->at + 1}; fresh(&inner); }

static int enter_copy(struct parser p) { return ++p.depth > 64; }
/* expect: unbounded */
void helper_has_copy(struct parser *p) { if (enter_copy(*p)) return; helper_has_copy(p); }

/* expect: unbounded */
void per_node(struct node *n) { if (n->depth > 64) return; n->depth++; per_node(n->left); n->depth--; }

/* expect: unbounded */
void in_local(struct node *n) { int depth = 0; if (++depth > 64 || !n) return; in_local(n->left); }

/* expect: unbounded */
void leaks_past(struct parser *p) { if (++p->depth == 64) return; while (*p->at++) leaks_past(p); p->depth--; }

/* expect: unbounded */
static void input_left(struct parser *p) { if (p->remaining <= 0) return; p->remaining--; input_left(p); }
void start_input(struct parser *p) { p->remaining = (int)strlen(p->at); input_left(p); }

/* expect: unbounded */
void to_end_of_input(struct parser *p) { if (p->position >= p->remaining) return; p->position++; to_end_of_input(p); }

/* expect: unbounded */
void aliased(struct parser *p) { int *alias = &p->depth; if (++p->depth > 64) return; *alias = 0; aliased(p); }

static void inner(struct node *n, int depth);
/* expect: unbounded "resets" */
void outer(struct node *n) { inner(n, 0); }
static void inner(struct node *n, int depth) { if (depth > 64) return; if (n->kind) outer(n->right); else inner(n->left, depth + 1); }

/* expect: unbounded */
void reset_each_other(struct node *n, int depth, int level) {
    if (n->kind && depth < 10) reset_each_other(n->left, depth + 1, 0);
    if (!n->kind && level < 10) reset_each_other(n->right, 0, level + 1);
}

static int shared_depth;
static jmp_buf recovery;
static void throw_and_reset(void) { shared_depth = 0; longjmp(recovery, 1); }
/* expect: unbounded */
void recovers(void) { if (++shared_depth > 64) return; if (!setjmp(recovery)) throw_and_reset(); recovers(); }

/* expect: unbounded */
void room_left(struct node *n, unsigned depth, unsigned max_depth) { if (max_depth - depth > 0) room_left(n->left, depth + 2, max_depth); }

/* expect: unbounded */
void carried_past(struct node *n, int depth) {
    if (n->kind && depth < 20) carried_past(n->right, depth + 7);
    if (!n->kind && depth != 20) carried_past(n->left, depth + 1);
}

struct reader { int has_failed; struct reader *outer; };
/* expect: unbounded */
void flag_of_another(struct reader *r, int depth) { if (depth > 9) r->outer->has_failed = 1; if (!r->has_failed) flag_of_another(r, depth + 1); }

/* expect: unbounded */
void flag_cleared(struct reader *r, int depth) {
    if (depth > 9) r->has_failed = 1;
    r->outer->has_failed = 0;
    if (!r->has_failed) flag_cleared(r, depth + 1);
}
