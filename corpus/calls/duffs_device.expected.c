/* Case labels inside a loop, with calls between them.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned unroll(int n)
{
    enum { AFTER_TOTAL, AFTER_UNROLL, AFTER_UNROLL_2, AFTER_UNROLL_3 };
    struct unroll_frame {
        unsigned short resume;
        int n;
        unsigned int total;
        int turns;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "unroll", "unroll at duffs_device.c:12", "unroll at duffs_device.c:17",
        "unroll at duffs_device.c:20", "unroll at duffs_device.c:23", 0
    };
    UR_STACK(stack, struct unroll_frame, 48, calls, ur_heap);
    unsigned int result = 0;
    int next_n;

    if (n <= 0) {
        result = 1 - n;
        goto leave;
    }
descend:;
    unsigned int total;
    next_n = n - 1;
    if (next_n <= 0) {
        total = 1 - next_n;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_TOTAL;
        frame->n = n;
        n = next_n;
        goto descend;
    after_total:
        n = frame->n;
        total = result;
    }
    int turns = 2;
    switch (n % 3) {
    case 0:
        do {
            next_n = -1;
            if (next_n <= 0) {
                result = 1 - next_n;
            } else {
                frame = UR_PUSH(stack);
                frame->resume = AFTER_UNROLL;
                frame->total = total;
                frame->turns = turns;
                n = next_n;
                goto descend;
            after_unroll:
                total = frame->total;
                turns = frame->turns;
            }
            total += result;
        /* fall through */
        case 2:
            next_n = -2;
            if (next_n <= 0) {
                result = 1 - next_n;
            } else {
                frame = UR_PUSH(stack);
                frame->resume = AFTER_UNROLL_2;
                frame->total = total;
                frame->turns = turns;
                n = next_n;
                goto descend;
            after_unroll_2:
                total = frame->total;
                turns = frame->turns;
            }
            total *= result;
        /* fall through */
        case 1:
            next_n = -turns;
            if (next_n <= 0) {
                result = 1 - next_n;
            } else {
                frame = UR_PUSH(stack);
                frame->resume = AFTER_UNROLL_3;
                frame->total = total;
                frame->turns = turns;
                n = next_n;
                goto descend;
            after_unroll_3:
                total = frame->total;
                turns = frame->turns;
            }
            total ^= result;
        } while (--turns > 0);
    }
    result = total;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        switch (frame->resume) {
        case AFTER_TOTAL:
            goto after_total;
        case AFTER_UNROLL:
            goto after_unroll;
        case AFTER_UNROLL_2:
            goto after_unroll_2;
        default:
            goto after_unroll_3;
        }
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", unroll(depth));
    return 0;
}
