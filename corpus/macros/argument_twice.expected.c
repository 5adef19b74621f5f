/* A macro evaluates the call in its argument twice, and so must the rewrite. */
#include <stdio.h>
#include <stdlib.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))

static int calls;

#include <unrecurse.h>

static int best(int n)
{
    enum { AFTER_BEST, AFTER_BEST_2, AFTER_BEST_3, AFTER_BEST_4 };
    struct best_frame {
        unsigned short resume;
        int best_result;
    } *frame;
    static const char *const calls_2[] = {
        "best", "best at argument_twice.c:14", "best at argument_twice.c:14",
        "best at argument_twice.c:14", "best at argument_twice.c:14", 0
    };
    UR_STACK(stack, struct best_frame, 96, calls_2, ur_heap);
    int result = 0;
    int best_result;

enter:
    calls++;
    if (n <= 0) {
        result = n + 2;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->resume = AFTER_BEST;
    n = n - 1;
    goto enter;
after_best:
    n = n + 1;
    best_result = result;
    frame = UR_PUSH(stack);
    frame->resume = AFTER_BEST_2;
    frame->best_result = best_result;
    n = n - 3;
    goto enter;
after_best_2:
    best_result = frame->best_result;
    n = n + 3;
    if (best_result > result) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_BEST_3;
        n = n - 1;
        goto enter;
    after_best_3:
        n = n + 1;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_BEST_4;
        n = n - 3;
        goto enter;
    after_best_4:
        n = n + 3;
    }
    result = 1 + result;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        switch (frame->resume) {
        case AFTER_BEST:
            goto after_best;
        case AFTER_BEST_2:
            goto after_best_2;
        case AFTER_BEST_3:
            goto after_best_3;
        default:
            goto after_best_4;
        }
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    printf("%d\n", best(8));
    printf("%d calls\n", calls);
    return 0;
}
