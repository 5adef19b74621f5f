/* Calls inside hints and other macros that have a definition for each compiler.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

#ifdef OTHER
#define likely(x) (x)
#define unlikely(x) (x)
#else
#define likely(x) __builtin_expect(!!(x), 1)
#define unlikely(x) __builtin_expect(!!(x), 0)
#endif
#include <unrecurse.h>

int hinted(int n)
{
    enum { AFTER_HINTED, AFTER_HINTED_2 };
    struct hinted_frame {
        unsigned short resume;
        int n;
    } *frame;
    static const char *const calls[] = {
        "hinted", "hinted at branch_hints.c:20", "hinted at branch_hints.c:22", 0
    };
    UR_STACK(stack, struct hinted_frame, 96, calls, ur_listed_heap);
    int result = 0;

enter:
    if (unlikely(n <= 0)) {
        result = 1;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->resume = AFTER_HINTED;
    frame->n = n;
    n = n - 1;
    goto enter;
after_hinted:
    n = frame->n;
    if (result > 1)
        tally++;
    for (;;) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_HINTED_2;
        frame->n = n;
        n = n - 2;
        goto enter;
    after_hinted_2:
        n = frame->n;
        if (!(result > 100))
            break;
        tally--;
    }
    result = n + 1;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_HINTED)
            goto after_hinted;
        goto after_hinted_2;
    }
    UR_FREE(stack);
    return result;
}

#ifdef OTHER
#define A(x) ((x) + 1)
#define B(x) ((x) * 2)
#else
#define A(x) (x)
#define B(x) (x)
#endif
int scaled(int n)
{
    enum { AFTER_SCALED, AFTER_SCALED_2, AFTER_SCALED_3, AFTER_SCALED_4 };
    struct scaled_frame {
        unsigned short resume;
        int n;
#if defined(OTHER)
        int scaled_result;
#endif
#if !defined(OTHER)
        int scaled_result_3;
#endif
    } *frame;
    static const char *const calls[] = {
        "scaled", "scaled at branch_hints.c:38", "scaled at branch_hints.c:38",
        "scaled at branch_hints.c:38", "scaled at branch_hints.c:38", 0
    };
    UR_STACK(stack, struct scaled_frame, 48, calls, ur_listed_heap);
    int result = 0;
#if defined(OTHER)
    int scaled_result;
#endif
#if !defined(OTHER)
    int scaled_result_3;
#endif

    goto enter;
enter:
    if (n <= 0) {
        result = 1;
        goto leave;
    }
#if defined(OTHER)
    frame = UR_PUSH(stack);
    frame->resume = AFTER_SCALED;
    frame->n = n;
    n = n - 1;
    goto enter;
after_scaled:
    n = frame->n;
    scaled_result = result;
    frame = UR_PUSH(stack);
    frame->resume = AFTER_SCALED_2;
    frame->scaled_result = scaled_result;
    n = n - 2;
    goto enter;
after_scaled_2:
    scaled_result = frame->scaled_result;
    result = (scaled_result + 1) + (result * 2);
    goto leave;
#else
    frame = UR_PUSH(stack);
    frame->resume = AFTER_SCALED_3;
    frame->n = n;
    n = n - 1;
    goto enter;
after_scaled_3:
    n = frame->n;
    scaled_result_3 = result;
    frame = UR_PUSH(stack);
    frame->resume = AFTER_SCALED_4;
    frame->scaled_result_3 = scaled_result_3;
    n = n - 2;
    goto enter;
after_scaled_4:
    scaled_result_3 = frame->scaled_result_3;
    result = scaled_result_3 + result;
    goto leave;
#endif
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        switch (frame->resume) {
#if defined(OTHER)
        case AFTER_SCALED:
            goto after_scaled;
#endif
#if defined(OTHER)
        case AFTER_SCALED_2:
            goto after_scaled_2;
#endif
#if !defined(OTHER)
        case AFTER_SCALED_3:
            goto after_scaled_3;
#endif
#if !defined(OTHER)
        case AFTER_SCALED_4:
            goto after_scaled_4;
#endif
        default:
            break;
        }
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)hinted(i));
        printf(" %g", (double)scaled(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
