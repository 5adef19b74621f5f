#include <unrecurse.h>

static unsigned walk(int n)
{
    struct walk_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"walk", "walk at other.c:3", 0};
    UR_STACK(stack, struct walk_frame, 768, calls, ur_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 2;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 1;
        result = result * 5 ^ n;
    }
    UR_FREE(stack);
    return result;
}

unsigned other(int n)
{
    return walk(n) + 1;
}
