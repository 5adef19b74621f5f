/* One macro defines a recursive function for each type.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define DEFINE_FOLD(name, type)               \
    static type fold_##name(int n)            \
    {                                         \
        if (n == 0)                           \
            return 1;                         \
        return fold_##name(n - 1) / 2 + n;    \
    }

#include <unrecurse.h>

static long fold_whole(int n)
{
    struct fold_whole_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {
        "fold_whole", "fold_whole at generated_function.c:16", 0
    };
    UR_STACK(stack, struct fold_whole_frame, 768, calls, ur_heap);
    long result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 1;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 1;
        result = result / 2 + n;
    }
    UR_FREE(stack);
    return result;
}
static double fold_real(int n)
{
    struct fold_real_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"fold_real", "fold_real at generated_function.c:17", 0};
    UR_STACK(stack, struct fold_real_frame, 768, calls, ur_heap);
    double result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 1;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 1;
        result = result / 2 + n;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%ld %f\n", fold_whole(depth), fold_real(depth));
    return 0;
}
