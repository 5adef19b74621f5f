/* Operations that look like accumulators and are not.
 *
 * deep: 100000
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static int alternate(int n)
{
    struct alternate_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"alternate", "alternate at not_associative.c:11", 0};
    UR_STACK(stack, struct alternate_frame, 768, calls, ur_heap);
    int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 0;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 1;
        result = n - result;
    }
    UR_FREE(stack);
    return result;
}

static unsigned mixed(unsigned n)
{
    enum { AFTER_MIXED, AFTER_MIXED_2 };
    struct mixed_frame {
        unsigned short resume;
    } *frame;
    static const char *const calls[] = {
        "mixed", "mixed at not_associative.c:19", "mixed at not_associative.c:20", 0
    };
    UR_STACK(stack, struct mixed_frame, 384, calls, ur_heap);
    unsigned int result = 0;
    unsigned int next_n;

    if (n == 0) {
        result = 1;
        goto leave;
    }
descend:
    if (n % 2) {
        next_n = n - 1;
        if (next_n == 0) {
            result = 1;
        } else {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_MIXED;
            n = next_n;
            goto descend;
        after_mixed:
            n = n + 1;
        }
        result = 3 * result;
        goto leave;
    }
    next_n = n - 1;
    if (next_n == 0) {
        result = 1;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_MIXED_2;
        n = next_n;
        goto descend;
    after_mixed_2:
        n = n + 1;
    }
    result = n + result;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_MIXED)
            goto after_mixed;
        goto after_mixed_2;
    }
    UR_FREE(stack);
    return result;
}

static bool saturate(int n)
{
    struct saturate_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"saturate", "saturate at not_associative.c:25", 0};
    UR_STACK(stack, struct saturate_frame, 768, calls, ur_heap);
    bool result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 0;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 1;
        result = (n == 3 ? -2 : n == 2) + result + (n == 1);
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 3;

    printf("%d %u %d\n", alternate(depth), mixed(depth), saturate(depth));
    return 0;
}
