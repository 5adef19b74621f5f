/* Floating-point addition is not associative, so its order must stay.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static double harmonic(int from, int to)
{
    struct harmonic_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"harmonic", "harmonic at floating_sum.c:12", 0};
    UR_STACK(stack, struct harmonic_frame, 768, calls, ur_heap);
    double result = 0;

    /* Down: the calls. */
    for (;;) {
        if (from > to) {
            result = 0;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        from = from + 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        from = from - 1;
        result = 1.0 / from + result;
    }
    UR_FREE(stack);
    return result;
}

static int truncated(int n)
{
    struct truncated_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"truncated", "truncated at floating_sum.c:17", 0};
    UR_STACK(stack, struct truncated_frame, 768, calls, ur_heap);
    int result = 0;
    double chosen;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            chosen = 0;
            result = chosen;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 1;
        chosen = 0.75 * (n % 3) + result;
        result = chosen;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 1000;

    printf("%a %d\n", harmonic(1, depth), truncated(depth));
    return 0;
}
