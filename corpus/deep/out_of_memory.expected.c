/* An allocation that fails below the cap also says where, and aborts.
 *
 * runaway: descend
 * memory: 64
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned long descend(long n, unsigned long seed)
{
    struct descend_frame {
        unsigned long seed;
    } *frame;
    static const char *const calls[] = {"descend", "descend at out_of_memory.c:13", 0};
    UR_STACK(stack, struct descend_frame, 96, calls, ur_heap);
    unsigned long result = 0;
    unsigned long below;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 1;
            break;
        }
        frame = UR_PUSH_NEW(stack);
        frame->seed = seed;
        n = n - 1;
        seed = seed * seed + 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        seed = frame->seed;
        below = result;
        result = (below ^ seed) * 7;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    (void)argv;
    printf("%lu\n", descend(argc > 1 ? -1 : 10, 2));
    return 0;
}
