/* Other flags make a struct of a number, and an array of a pointer.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

#ifdef OTHER
typedef struct {
    int v;
} val;

#define GET(x) (x).v
#define MK(x) ((val){x})
#else
typedef int val;
#define GET(x) (x)
#define MK(x) (x)
#endif
static val boxed_b(int n, val w);

enum boxed_a_entry { AT_BOXED_A, AT_BOXED_B };
static val boxed_a_cycle(enum boxed_a_entry entry, int n, val w);

static val boxed_a(int n)
{
    static val nothing;
    return boxed_a_cycle(AT_BOXED_A, n, nothing);
}

#include <unrecurse.h>

static val boxed_b(int n, val w)
{
    return boxed_a_cycle(AT_BOXED_B, n, w);
}

/* The bodies of boxed_a and boxed_b, which call each other. */
static val boxed_a_cycle(enum boxed_a_entry entry, int n, val w)
{
    enum { AFTER_R, AFTER_R_2, AFTER_R_3, AFTER_R_4 };
    union boxed_a_frame
    {
        unsigned short resume;
        struct
        {
            unsigned short resume;
#if defined(OTHER)
            val literal;
#endif
#if defined(OTHER)
            val literal_2;
#endif
        } in_boxed_a;
        struct
        {
            unsigned short resume;
            val w;
#if defined(OTHER)
            val literal_3;
#endif
        } in_boxed_b;
    } *frame;
    static const char *const active_calls[] = {
        "boxed_a", "boxed_a at varying_shape.c:29", "boxed_a at varying_shape.c:29",
        "boxed_a at varying_shape.c:31", "boxed_b at varying_shape.c:37", 0
    };
    UR_STACK(stack, union boxed_a_frame, 32, active_calls, ur_listed_heap);
    val result;

    (void)boxed_a; /* its entry may have no other use */
    (void)n;
    (void)boxed_b; /* its entry may have no other use */
    if (entry == AT_BOXED_B)
        goto enter_boxed_b;
    goto enter_boxed_a;

enter_boxed_a:
    {
        val r;
#if defined(OTHER)
        val next_w;
#endif
        frame = UR_PUSH(stack);
        if (n <= 0)
            {
#if defined(OTHER)
            result = ((val){1});
            goto leave_boxed_a;
#else
            result = (1);
            goto leave_boxed_a;
#endif
            }
        if (n > 2)
            {
#if defined(OTHER)
            next_w = ((*(val *)ur_copy(&frame->in_boxed_a.literal, &(val){n}, sizeof frame->in_boxed_a.literal)));
            frame->in_boxed_a.resume = AFTER_R;
            w = next_w;
            n = n - 1;
            goto enter_boxed_b;
        after_r:
            r = result;
#else
            frame->in_boxed_a.resume = AFTER_R_2;
            w = (n);
            n = n - 1;
            goto enter_boxed_b;
        after_r_2:
            r = result;
#endif
            }
        else
        {
            frame->in_boxed_a.resume = AFTER_R_3;
            n = n - 1;
            goto enter_boxed_a;
        after_r_3:
            r = result;
        }
#if defined(OTHER)
        result = ((*(val *)ur_copy(&frame->in_boxed_a.literal_2, &(val){GET(r) + 1}, sizeof frame->in_boxed_a.literal_2)));
        goto leave_boxed_a;
#else
        result = (GET(r) + 1);
        goto leave_boxed_a;
#endif
        goto leave_boxed_a;
    leave_boxed_a:
        (void)UR_POP(stack);
        if (!UR_EMPTY(stack))
        {
            frame = UR_TOP(stack);
            if (frame->resume == AFTER_R_3)
                goto after_r_3;
            goto after_r_4;
        }
        goto done;
    }

enter_boxed_b:
    {
        val r;
        frame = UR_PUSH(stack);
        frame->in_boxed_b.resume = AFTER_R_4;
        frame->in_boxed_b.w = w;
        goto enter_boxed_a;
    after_r_4:
        w = frame->in_boxed_b.w;
        r = result;
#if defined(OTHER)
        result = ((*(val *)ur_copy(&frame->in_boxed_b.literal_3, &(val){GET(r) * GET(w)}, sizeof frame->in_boxed_b.literal_3)));
        goto leave_boxed_b;
#else
        result = (GET(r) * GET(w));
        goto leave_boxed_b;
#endif
        goto leave_boxed_b;
    leave_boxed_b:
        (void)UR_POP(stack);
        if (!UR_EMPTY(stack))
        {
            frame = UR_TOP(stack);
#if defined(OTHER)
            if (frame->resume == AFTER_R)
                goto after_r;
#endif
#if !defined(OTHER)
            if (frame->resume == AFTER_R_2)
                goto after_r_2;
#endif
        }
        goto done;
    }
done:
    UR_FREE(stack);
    return result;
}

int boxed(int n)
{
    return GET(boxed_a(n));
}

static int lent_pool[9];

static int lent_step(int n, int *up)
{
    struct lent_step_frame {
        int *up;
#if defined(OTHER)
        int b[2];
#endif
#if !defined(OTHER)
        int *b;
#endif
    } *frame;
    static const char *const active_calls[] = {
        "lent_step", "lent_step at varying_shape.c:58", 0
    };
    UR_STACK(stack, struct lent_step_frame, 48, active_calls, ur_listed_heap);
    int result = 0;

enter:
    frame = UR_PUSH(stack);
#ifdef OTHER
#else
    frame->b = lent_pool + n;
#endif
    frame->b[0] = n;
    if (n <= 0) {
        result = *up;
        goto leave;
    }
    frame->up = up;
    n = n - 1;
    up = frame->b;
    goto enter;
after_lent_step:
    up = frame->up;
    result = result + *up;
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_lent_step;
    }
    UR_FREE(stack);
    return result;
}

int lent(int n)
{
    return lent_step(n, &n);
}

#ifdef OTHER
typedef struct {
    int v[1];
} box;
#else
typedef struct {
    int *v;
} box;
#endif
int cell;

static int held_step(int n, int *up)
{
    struct held_step_frame {
        int *up;
        box b;
    } *frame;
    static const char *const active_calls[] = {
        "held_step", "held_step at varying_shape.c:86", 0
    };
    UR_STACK(stack, struct held_step_frame, 48, active_calls, ur_listed_heap);
    int result = 0;

enter:
    frame = UR_PUSH(stack);
#ifndef OTHER
    frame->b.v = &cell;
#endif
    frame->b.v[0] = n;
    if (n <= 0) {
        result = *up;
        goto leave;
    }
    frame->up = up;
    n = n - 1;
    up = frame->b.v;
    goto enter;
after_v:
    up = frame->up;
    result = result + *up;
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_v;
    }
    UR_FREE(stack);
    return result;
}

int held(int n)
{
    return held_step(n, &cell);
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)boxed(i));
        printf(" %g", (double)lent(i));
        printf(" %g", (double)held(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
