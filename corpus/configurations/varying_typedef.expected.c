/* Values kept across a call, whose types other flags define differently.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

#ifdef OTHER
typedef double chosen_num;
#else
typedef int chosen_num;
#endif
#include <unrecurse.h>

chosen_num chosen(int n)
{
    enum { AFTER_CHOSEN, AFTER_CHOSEN_2 };
    struct chosen_frame {
        unsigned short resume;
        chosen_num h;
        int holds;
        chosen_num chosen_result;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "chosen", "chosen at varying_typedef.c:19", "chosen at varying_typedef.c:19", 0
    };
    UR_STACK(stack, struct chosen_frame, 48, calls, ur_heap);
    chosen_num result = 0;
    int holds;
    chosen_num chosen_result;
    int next_n;

    if (n <= 0) {
        result = 1;
        goto leave;
    }
descend:;
    chosen_num h = (chosen_num)n / 10;
    holds = (n & 1) != 0;
    chosen_result = 0;
    if (holds) {
        next_n = n - 1;
        if (next_n <= 0) {
            chosen_result = 1;
        } else {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_CHOSEN;
            frame->h = h;
            frame->holds = holds;
            n = next_n;
            goto descend;
        after_chosen:
            h = frame->h;
            holds = frame->holds;
            n = n + 1;
            chosen_result = result;
        }
    }
    next_n = n - 2;
    if (next_n <= 0) {
        result = 1;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_CHOSEN_2;
        frame->h = h;
        frame->holds = holds;
        frame->chosen_result = chosen_result;
        n = next_n;
        goto descend;
    after_chosen_2:
        h = frame->h;
        holds = frame->holds;
        chosen_result = frame->chosen_result;
        n = n + 2;
    }
    result = (holds ? chosen_result * 3 : h) / 2 + result;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_CHOSEN)
            goto after_chosen;
        goto after_chosen_2;
    }
    UR_FREE(stack);
    return result;
}

#ifdef OTHER
typedef long long widened_num;
#else
typedef int widened_num;
#endif
widened_num widened_s = 1;

int widened(int n)
{
    struct widened_frame {
        widened_num early_widened_s;
    } *frame;
    static const char *const calls[] = {"widened", "widened at varying_typedef.c:35", 0};
    UR_STACK(stack, struct widened_frame, 192, calls, ur_heap);
    int result = 0;
    widened_num early_widened_s;

    /* Down: the calls. */
    for (;;) {
        if (n <= 0) {
            widened_s = (widened_num)(sizeof(widened_num) > 4 ? 1LL << 40 : 3);
            result = 1;
            break;
        }
        early_widened_s = widened_s;
        frame = UR_PUSH_NEW(stack);
        frame->early_widened_s = early_widened_s;
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        early_widened_s = frame->early_widened_s;
        widened_num r = (early_widened_s + 1) / result;
        tally += r;
        result = 1;
    }
    UR_FREE(stack);
    return result;
}

struct s {
#ifdef OTHER
    double w;
#else
    int w;
#endif
} s;

int by_field(int n)
{
    struct by_field_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"by_field", "by_field at varying_typedef.c:55", 0};
    UR_STACK(stack, struct by_field_frame, 768, calls, ur_heap);
    int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n <= 0) {
            s.w = 7;
            s.w /= 2;
            result = 1;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        tally += (long)(10 * (s.w / result));
        result = 1;
    }
    UR_FREE(stack);
    return result;
}

#ifdef OTHER
typedef double summed_num;
#else
typedef int summed_num;
#endif
static summed_num summed_w(int n)
{
    return (summed_num)n / -4;
}

int summed(int n)
{
    struct summed_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"summed", "summed at varying_typedef.c:73", 0};
    UR_STACK(stack, struct summed_frame, 768, calls, ur_heap);
    int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n <= 0) {
            result = 9;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 1;
        result = (int)0 + summed_w(n) + result;
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)chosen(i));
        printf(" %g", (double)widened(i));
        printf(" %g", (double)by_field(i));
        printf(" %g", (double)summed(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
