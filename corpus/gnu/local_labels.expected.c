/* A statement expression with a label of its own holds the call.
 */
#include <stdio.h>

static long tally;

#define TRY(x)                                                                                     \
    ({                                                                                             \
        __label__ out;                                                                             \
        int r_ = 0;                                                                                \
        if ((x) > 2)                                                                               \
            goto out;                                                                              \
        r_ = 1;                                                                                    \
    out:                                                                                           \
        r_;                                                                                        \
    })

#include <unrecurse.h>

int attempt(int n)
{
    enum { AFTER_ATTEMPT, AFTER_ATTEMPT_2 };
    struct attempt_frame {
        unsigned short resume;
        int r__2;
        int r_;
        int chosen;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "attempt", "attempt at local_labels.c:22", "attempt at local_labels.c:22", 0
    };
    UR_STACK(stack, struct attempt_frame, 48, calls, ur_heap);
    int result = 0;
    int r__2;
    int r_;
    int chosen;
    int chosen_2;
    int next_n;

    if (n <= 0) {
        result = 1;
        goto leave;
    }
descend:
    {
        __label__ out;
        r__2 = 0;
        next_n = n - 1;
        if (next_n <= 0) {
            result = 1;
        } else {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_ATTEMPT;
            frame->r__2 = r__2;
            n = next_n;
            goto descend;
        after_attempt:
            r__2 = frame->r__2;
            n = n + 1;
        }
        if (result > 2)
            goto out;
        r__2 = 1;
    out:
        chosen = r__2;
    }
    {
        __label__ out;
        r_ = 0;
        next_n = n - 2;
        if (next_n <= 0) {
            result = 1;
        } else {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_ATTEMPT_2;
            frame->r_ = r_;
            frame->chosen = chosen;
            n = next_n;
            goto descend;
        after_attempt_2:
            r_ = frame->r_;
            chosen = frame->chosen;
            n = n + 2;
        }
        if (result > 2)
            goto out;
        r_ = 1;
    out:
        chosen_2 = r_;
    }
    result = chosen + chosen_2 + n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_ATTEMPT)
            goto after_attempt;
        goto after_attempt_2;
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)attempt(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
