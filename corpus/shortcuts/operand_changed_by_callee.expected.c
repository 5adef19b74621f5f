/* The other operand is read after the call, which changes it.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned weight = 1;

#include <unrecurse.h>

static unsigned total(int n)
{
    struct total_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"total", "total at operand_changed_by_callee.c:15", 0};
    UR_STACK(stack, struct total_frame, 768, calls, ur_heap);
    unsigned int result = 0;
    unsigned int rest;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 0;
            break;
        }
        weight += n;
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        rest = result;
        result = rest + weight;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", total(depth));
    return 0;
}
