/* Every depth in turn, with a loop of calls at the bottom: each chunk boundary is met from
 * both sides.
 *
 * deep: 6000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned dive(int n, unsigned seed)
{
    enum { AFTER_DIVE, AFTER_DIVE_2 };
    struct dive_frame {
        unsigned short resume;
        unsigned int seed;
        int i;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "dive", "dive at every_depth.c:14", "dive at every_depth.c:16", 0
    };
    UR_STACK(stack, struct dive_frame, 64, calls, ur_heap);
    unsigned int result = 0;
    unsigned int next_seed;
    int next_n;

    if (n < 0) {
        result = seed;
        goto leave;
    }
descend:
    if (n > 0) {
        next_seed = seed * 3 + 1;
        next_n = n - 1;
        if (next_n < 0) {
            result = next_seed;
        } else {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_DIVE;
            frame->seed = seed;
            n = next_n;
            seed = next_seed;
            goto descend;
        after_dive:
            seed = frame->seed;
        }
        result = result * 5 ^ seed;
        goto leave;
    }
    for (int i = 0; i < 3; i++) {
        next_n = -1;
        if (next_n < 0) {
            result = seed;
        } else {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_DIVE_2;
            frame->seed = seed;
            frame->i = i;
            n = next_n;
            goto descend;
        after_dive_2:
            seed = frame->seed;
            i = frame->i;
        }
        seed += result * 7;
    }
    result = seed;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_DIVE)
            goto after_dive;
        goto after_dive_2;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 1200;

    unsigned hash = 0;
    for (int n = 0; n <= depth; n += 1 + n / 1200 * 50)
        hash = hash * 31 + dive(n, n);
    printf("%u\n", hash + dive(4 * depth, 1));
    return 0;
}
