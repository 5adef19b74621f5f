/* Arrays and literals whose length depends on the flags.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

#ifdef OTHER
#define N 8
#else
#define N 2
#endif
#define DECL(x) int x[N]

#include <unrecurse.h>

int listed(int n)
{
    struct listed_frame {
#if defined(OTHER)
        int a[4];
#endif
#if !defined(OTHER)
        int a[2];
#endif
    } *frame;
    static const char *const active_calls[] = {"listed", "listed at varying_length.c:28", 0};
    UR_STACK(stack, struct listed_frame, 96, active_calls, ur_listed_heap);
    int result = 0;

enter:
    frame = UR_PUSH(stack);
#if defined(OTHER)
    {
        int initial_a[4] = {
            1,
            n,
            3,
            4,
        };
        ur_copy(&frame->a, &initial_a, sizeof frame->a);
    }
#else
    {
        int initial_a_2[2] = {
            1,
            n,
        };
        ur_copy(&frame->a, &initial_a_2, sizeof frame->a);
    }
#endif
    if (n <= 0) {
        result = 1;
        goto leave;
    }
    n = n - 1;
    goto enter;
after_listed:
    tally += result;
    result = frame->a[1] + (int)sizeof frame->a;
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_listed;
    }
    UR_FREE(stack);
    return result;
}

#ifdef OTHER
#define NAME "a much longer name"
#else
#define NAME "ab"
#endif
int named(int n)
{
    struct named_frame {
        char a[sizeof(NAME)];
    } *frame;
    static const char *const active_calls[] = {"named", "named at varying_length.c:43", 0};
    UR_STACK(stack, struct named_frame, 256, active_calls, ur_heap);
    int result = 0;

enter:
    frame = UR_PUSH(stack);
    {
        char initial_a[sizeof(NAME)] = NAME;
        ur_copy(&frame->a, &initial_a, sizeof frame->a);
    }
    if (n <= 0) {
        result = 1;
        goto leave;
    }
    frame->a[0] = (char)n;
    n = n - 1;
    goto enter;
after_named:
    tally += result;
    result = frame->a[0] + (int)sizeof frame->a;
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_named;
    }
    UR_FREE(stack);
    return result;
}

#ifdef OTHER
#define N 8
#else
#define N 2
#endif
static int passed_step(int n, const int *p)
{
    struct passed_step_frame {
        int literal[N];
        const int *p;
    } *frame;
    static const char *const active_calls[] = {
        "passed_step", "passed_step at varying_length.c:56", 0
    };
    UR_STACK(stack, struct passed_step_frame, 48, active_calls, ur_heap);
    int result = 0;
    const int *next_p;

enter:
    frame = UR_PUSH(stack);
    if (n <= 0) {
        result = p[N - 1];
        goto leave;
    }
    next_p = (*(int (*)[N])ur_copy(&frame->literal, &(int[N]){[N - 1] = n}, sizeof frame->literal));
    frame->p = p;
    p = next_p;
    n = n - 1;
    goto enter;
after_passed_step:
    p = frame->p;
    result = result + p[N - 1];
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_passed_step;
    }
    UR_FREE(stack);
    return result;
}

int passed(int n)
{
    return passed_step(n, (int[N]){0});
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)listed(i));
        printf(" %g", (double)named(i));
        printf(" %g", (double)passed(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
