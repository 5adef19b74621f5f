/* Parameters that are passed on as they stand, but that the body also assigns.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned drift(int n, unsigned step)
{
    struct drift_frame {
        int n;
        unsigned int step;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"drift", "drift at changed_parameter.c:13", 0};
    UR_STACK(stack, struct drift_frame, 96, calls, ur_heap);
    unsigned int result = 0;
    unsigned int below;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = step;
            break;
        }
        step += n;
        frame = UR_PUSH_NEW(stack);
        frame->n = n;
        frame->step = step;
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        n = frame->n;
        step = frame->step;
        below = result;
        n /= 2;
        result = below * 3 + step + n;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", drift(depth, 1));
    return 0;
}
