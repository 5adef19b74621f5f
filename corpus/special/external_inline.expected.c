/* A declaration makes an inline definition an external one.
 */
#include <stdio.h>

static long tally;

int external_step(int n);

#include <unrecurse.h>

inline int external_step(int n)
{
    struct external_step_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {
        "external_step", "external_step at external_inline.c:11", 0
    };
    UR_STACK(stack, struct external_step_frame, 768, calls, ur_heap);
    int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n <= 0) {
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
        result = result * 2 - n;
    }
    UR_FREE(stack);
    return result;
}

int external(int n)
{
    return external_step(n);
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)external(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
