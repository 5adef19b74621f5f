/* Macros that under other flags leave out a store, paste a name, make a literal or loop.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

int note(int value)
{
    printf("<%d>", value);
    return value;
}

#ifdef OTHER
#define RESET() ((void)0)
#else
#define RESET() (k = 0)
#endif
#include <unrecurse.h>

int kept(int n)
{
    struct kept_frame {
        int k;
    } *frame;
    static const char *const calls[] = {"kept", "kept at varying_macro_effects.c:25", 0};
    UR_STACK(stack, struct kept_frame, 192, calls, ur_listed_heap);
    int result = 0;
    int k;

enter:
    k = n * 3;
    if (n <= 0) {
        result = 1;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->k = k;
    n = n - 1;
    goto enter;
after_kept:
    k = frame->k;
    tally += result;
    RESET();
    result = k;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_kept;
    }
    UR_FREE(stack);
    return result;
}

#ifdef OTHER
#define SHOW(x) note(x##_count)
#else
#define SHOW(x) ((void)0)
#endif
int pasted(int n)
{
    struct pasted_frame {
        int a_count;
    } *frame;
    static const char *const calls[] = {"pasted", "pasted at varying_macro_effects.c:40", 0};
    UR_STACK(stack, struct pasted_frame, 192, calls, ur_listed_heap);
    int result = 0;
    int a_count;

enter:
    a_count = n * 3;
    if (n <= 0) {
        result = a_count;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->a_count = a_count;
    n = n - 1;
    goto enter;
after_pasted:
    a_count = frame->a_count;
    tally += result;
    SHOW(a);
    result = 1;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_pasted;
    }
    UR_FREE(stack);
    return result;
}

struct l {
    int v;
} one = {1};
#ifdef OTHER
#define L(x) (&(struct l){x})
#else
#define L(x) (&one)
#endif
static int lent_step(int n, const struct l *p)
{
    enum { AFTER_LENT_STEP, AFTER_LENT_STEP_2 };
    struct lent_step_frame {
        unsigned short resume;
        const struct l *p;
#if defined(OTHER)
        struct l literal;
#endif
    } *frame;
    static const char *const active_calls[] = {
        "lent_step", "lent_step at varying_macro_effects.c:57",
        "lent_step at varying_macro_effects.c:57", 0
    };
    UR_STACK(stack, struct lent_step_frame, 32, active_calls, ur_listed_heap);
    int result = 0;
#if defined(OTHER)
    const struct l *next_p;
#endif

    goto enter;
enter:
    frame = UR_PUSH(stack);
    if (n <= 0) {
        result = p->v;
        goto leave;
    }
#if defined(OTHER)
    next_p = (&(*(struct l *)ur_copy(&frame->literal, &(struct l){n}, sizeof frame->literal)));
    frame->resume = AFTER_LENT_STEP;
    frame->p = p;
    p = next_p;
    n = n - 1;
    goto enter;
after_lent_step:
    p = frame->p;
    result = result + p->v;
    goto leave;
#else
    frame->resume = AFTER_LENT_STEP_2;
    frame->p = p;
    n = n - 1;
    p = (&one);
    goto enter;
after_lent_step_2:
    p = frame->p;
    result = result + p->v;
    goto leave;
#endif
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
#if defined(OTHER)
        if (frame->resume == AFTER_LENT_STEP)
            goto after_lent_step;
#endif
#if !defined(OTHER)
        if (frame->resume == AFTER_LENT_STEP_2)
            goto after_lent_step_2;
#endif
    }
    UR_FREE(stack);
    return result;
}

int lent(int n)
{
    return lent_step(n, L(3));
}

#ifdef OTHER
#define EACH(i) for (int i = 0; i < 2; i++)
#else
#define EACH(i) for (int i = 0, j = 0; j < 1; j++)
#endif
int repeated(int n)
{
    enum { AFTER_REPEATED, AFTER_REPEATED_2 };
    struct repeated_frame {
        unsigned short resume;
        int n;
#if defined(OTHER)
        int k;
#endif
#if !defined(OTHER)
        int k_2;
#endif
#if !defined(OTHER)
        int j;
#endif
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "repeated", "repeated at varying_macro_effects.c:74",
        "repeated at varying_macro_effects.c:74", 0
    };
    UR_STACK(stack, struct repeated_frame, 38, calls, ur_listed_heap);
    int result = 0;

    goto enter;
enter:
    if (n <= 0) {
        result = 1;
        goto leave;
    }
#if defined(OTHER)
    for (int k = 0; k < 2; k++) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_REPEATED;
        frame->n = n;
        frame->k = k;
        n = n - 1;
        goto enter;
    after_repeated:
        n = frame->n;
        k = frame->k;
        tally += result + k;
    }
#else
    for (int k = 0, j = 0; j < 1; j++) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_REPEATED_2;
        frame->n = n;
        frame->k_2 = k;
        frame->j = j;
        n = n - 1;
        goto enter;
    after_repeated_2:
        n = frame->n;
        k = frame->k_2;
        j = frame->j;
        tally += result + k;
    }
#endif
    result = n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
#if defined(OTHER)
        if (frame->resume == AFTER_REPEATED)
            goto after_repeated;
#endif
#if !defined(OTHER)
        if (frame->resume == AFTER_REPEATED_2)
            goto after_repeated_2;
#endif
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)kept(i));
        printf(" %g", (double)pasted(i));
        printf(" %g", (double)lent(i));
        printf(" %g", (double)repeated(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
