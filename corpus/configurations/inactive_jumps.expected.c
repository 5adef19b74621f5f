/* Only other flags compile a continue, an else-if or a statement expression.
 *
 * also: -DOTHER
 */
#include <stdio.h>

static long tally;

#ifdef OTHER
#define STOP(c)                                                                                    \
    if (c)                                                                                         \
    break
#define SKIP(c)                                                                                    \
    if (c)                                                                                         \
    continue
#else
#define STOP(c)
#define SKIP(c)
#endif
#include <unrecurse.h>

int skipping(int n)
{
    struct skipping_frame {
        int n;
        int s;
        int i;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"skipping", "skipping at inactive_jumps.c:30", 0};
    UR_STACK(stack, struct skipping_frame, 64, calls, ur_listed_heap);
    int result = 0;
    int s;
    int i;

enter:
    s = 0;
    i = 0;
    if (n <= 0) {
        result = 1;
        goto leave;
    }
    for (;;) {
        i++;
#if defined(OTHER)
        if (i == 1)
        goto next_round;
#else
        ;
#endif
#if defined(OTHER)
        if (i == 3)
        break;
#else
        ;
#endif
        s += i;
        goto next_round;
    next_round:
        frame = UR_PUSH(stack);
        frame->n = n;
        frame->s = s;
        frame->i = i;
        n = n - 2;
        goto enter;
    after_skipping:
        n = frame->n;
        s = frame->s;
        i = frame->i;
        if (!(i < 3 + result % 2))
            break;
    }
    result = s;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_skipping;
    }
    UR_FREE(stack);
    return result;
}

int chained(int n)
{
    enum { AFTER_CHAINED, AFTER_CHAINED_2, AFTER_CHAINED_3 };
    struct chained_frame {
        unsigned short resume;
        int n;
    } *frame;
    static const char *const calls[] = {
        "chained", "chained at inactive_jumps.c:38", "chained at inactive_jumps.c:38",
        "chained at inactive_jumps.c:38", 0
    };
    UR_STACK(stack, struct chained_frame, 96, calls, ur_listed_heap);
    int result = 0;

    goto enter;
enter:
    if (n <= 0) {
        result = 1;
        goto leave;
    }
#if defined(OTHER)
    if (n == 1) {
        tally++;
    } else if (n == 2) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_CHAINED;
        frame->n = n;
        n = n - 2;
        goto enter;
    after_chained:
        n = frame->n;
        tally += result;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_CHAINED_2;
        frame->n = n;
        n = n - 1;
        goto enter;
    after_chained_2:
        n = frame->n;
        tally += result;
    }
#else
    if (n == 1) {
        tally++;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_CHAINED_3;
        frame->n = n;
        n = n - 1;
        goto enter;
    after_chained_3:
        n = frame->n;
        tally += result;
    }
#endif
    result = n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
#if defined(OTHER)
        if (frame->resume == AFTER_CHAINED)
            goto after_chained;
#endif
#if defined(OTHER)
        if (frame->resume == AFTER_CHAINED_2)
            goto after_chained_2;
#endif
#if !defined(OTHER)
        if (frame->resume == AFTER_CHAINED_3)
            goto after_chained_3;
#endif
    }
    UR_FREE(stack);
    return result;
}

#define max(a, b)                                                                                  \
    ({                                                                                             \
        int a_ = (a), b_ = (b);                                                                    \
        a_ > b_ ? a_ : b_;                                                                         \
    })

int largest(int n)
{
    enum { AFTER_LARGEST, AFTER_LARGEST_2, AFTER_LARGEST_3 };
    struct largest_frame {
        unsigned short resume;
        int n;
    } *frame;
    static const char *const calls[] = {
        "largest", "largest at inactive_jumps.c:61", "largest at inactive_jumps.c:64",
        "largest at inactive_jumps.c:66", 0
    };
    UR_STACK(stack, struct largest_frame, 96, calls, ur_listed_heap);
    int result = 0;
#if defined(OTHER)
    int k;
#endif
#if defined(OTHER)
    int returned;
#endif

enter:
    if (n <= 0) {
        result = 1;
        goto leave;
    }
#ifdef OTHER
    {
        int a_;
        int b_;
        frame = UR_PUSH(stack);
        frame->resume = AFTER_LARGEST;
        frame->n = n;
        n = n - 2;
        goto enter;
    after_largest:
        n = frame->n;
        a_ = result;
        b_ = (3);
        k = a_ > b_ ? a_ : b_;
    }
    tally += k;
    if (n == 4) {
        {
            int a_;
            int b_;
            frame = UR_PUSH(stack);
            frame->resume = AFTER_LARGEST_2;
            n = n - 1;
            goto enter;
        after_largest_2:
            a_ = result;
            b_ = (2);
            returned = a_ > b_ ? a_ : b_;
        }
        result = returned;
        goto leave;
    }
#endif
    frame = UR_PUSH(stack);
    frame->resume = AFTER_LARGEST_3;
    frame->n = n;
    n = n - 1;
    goto enter;
after_largest_3:
    n = frame->n;
    result = result * 2 - n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
#if defined(OTHER)
        if (frame->resume == AFTER_LARGEST)
            goto after_largest;
#endif
#if defined(OTHER)
        if (frame->resume == AFTER_LARGEST_2)
            goto after_largest_2;
#endif
        goto after_largest_3;
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)skipping(i));
        printf(" %g", (double)chained(i));
        printf(" %g", (double)largest(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
