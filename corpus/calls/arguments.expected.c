/* Calls as arguments: of another function, of a variadic one, and of itself.
 *
 * shape: nested
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static int larger(long a, long b)
{
    return a > b ? a : b;
}

#include <unrecurse.h>

static int climb(int n, int floor)
{
    enum { AFTER_CLIMB, AFTER_CLIMB_2, AFTER_CLIMB_3, AFTER_CLIMB_4, AFTER_CLIMB_5 };
    struct climb_frame {
        unsigned short resume;
        int n;
        int floor;
        int climb_result;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "climb", "climb at arguments.c:19", "climb at arguments.c:19",
        "climb at arguments.c:20", "climb at arguments.c:20", "climb at arguments.c:20",
        0
    };
    UR_STACK(stack, struct climb_frame, 48, calls, ur_heap);
    int result = 0;
    int climb_result;
    int climb_result_3;
    int next_n;

    if (n <= 0) {
        result = floor + 1;
        goto leave;
    }
descend:
    if (n < 3) {
        next_n = 0;
        if (next_n <= 0) {
            climb_result = floor + 1;
        } else {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_CLIMB;
            frame->n = n;
            frame->floor = floor;
            n = next_n;
            goto descend;
        after_climb:
            n = frame->n;
            floor = frame->floor;
            climb_result = result;
        }
        next_n = 0;
        if (next_n <= 0) {
            result = n + 1;
        } else {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_CLIMB_2;
            frame->n = n;
            frame->floor = floor;
            frame->climb_result = climb_result;
            floor = n;
            n = next_n;
            goto descend;
        after_climb_2:
            n = frame->n;
            floor = frame->floor;
            climb_result = frame->climb_result;
        }
        printf("%d %.1f\n", result, (double)climb_result);
    }
    next_n = 0;
    if (next_n <= 0) {
        climb_result_3 = n + 1;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_CLIMB_3;
        frame->n = n;
        frame->floor = floor;
        floor = n;
        n = next_n;
        goto descend;
    after_climb_3:
        n = frame->n;
        floor = frame->floor;
        climb_result_3 = result;
    }
    next_n = 0;
    if (next_n <= 0) {
        result = floor + 1;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_CLIMB_4;
        frame->n = n;
        frame->climb_result = climb_result_3;
        n = next_n;
        goto descend;
    after_climb_4:
        n = frame->n;
        climb_result_3 = frame->climb_result;
    }
    next_n = n - 1;
    if (next_n <= 0) {
        result = result + 1;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_CLIMB_5;
        frame->climb_result = climb_result_3;
        n = next_n;
        floor = result;
        goto descend;
    after_climb_5:
        climb_result_3 = frame->climb_result;
    }
    result = larger(result, climb_result_3) % 1000;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        switch (frame->resume) {
        case AFTER_CLIMB:
            goto after_climb;
        case AFTER_CLIMB_2:
            goto after_climb_2;
        case AFTER_CLIMB_3:
            goto after_climb_3;
        case AFTER_CLIMB_4:
            goto after_climb_4;
        default:
            goto after_climb_5;
        }
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d\n", climb(depth, 0));
    return 0;
}
