/* Recursion without end reaches the default cap, says where, and aborts.
 *
 * runaway: descend
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned long descend(long n, unsigned long a, unsigned long b)
{
    struct descend_frame {
        unsigned long a;
        unsigned long b;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"descend", "descend at runaway.c:12", 0};
    UR_STACK(stack, struct descend_frame, 48, calls, ur_heap);
    unsigned long result = 0;
    unsigned long below;
    unsigned long next_b;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 1;
            break;
        }
        next_b = b * 5 + a;
        frame = UR_PUSH_NEW(stack);
        frame->a = a;
        frame->b = b;
        n = n - 1;
        a = a * 3 + b;
        b = next_b;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        a = frame->a;
        b = frame->b;
        below = result;
        result = (below ^ a) * 7 + b;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    (void)argv;
    printf("%lu\n", descend(argc > 1 ? -1 : 10, 1, 2));
    return 0;
}
