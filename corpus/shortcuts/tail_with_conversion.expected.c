/* Calls that look like tail calls, but whose results are narrowed on the way.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static long narrow(int n)
{
    struct narrow_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"narrow", "narrow at tail_with_conversion.c:12", 0};
    UR_STACK(stack, struct narrow_frame, 768, calls, ur_heap);
    long result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 0x12345;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        result = (short)result;
    }
    UR_FREE(stack);
    return result;
}

static double through_float(int n)
{
    struct through_float_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {
        "through_float", "through_float at tail_with_conversion.c:19", 0
    };
    UR_STACK(stack, struct through_float_frame, 768, calls, ur_heap);
    double result = 0;
    float rounded;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 0.1;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        rounded = result;
        result = rounded;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%ld %.17g\n", narrow(depth), through_float(depth));
    return 0;
}
