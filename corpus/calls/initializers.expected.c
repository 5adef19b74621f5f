/* Calls in initializers: one declarator of several, an array, a struct with designators.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

struct pair {
    unsigned low, high;
};

#include <unrecurse.h>

static unsigned build(int n)
{
    enum { AFTER_BUILD, AFTER_BUILD_2, AFTER_BUILD_3, AFTER_BUILD_4 };
    struct build_frame {
        unsigned short resume;
        unsigned int before;
        unsigned int middle;
        unsigned int after;
        unsigned int row[4];
        unsigned int build_result_2;
        unsigned int *last;
    } *frame;
    static const char *const active_calls[] = {
        "build", "build at initializers.c:16", "build at initializers.c:17",
        "build at initializers.c:17", "build at initializers.c:18", 0
    };
    UR_STACK(stack, struct build_frame, 16, active_calls, ur_heap);
    unsigned int result = 0;
    unsigned int build_result_2;

enter:
    frame = UR_PUSH(stack);
    if (n <= 0) {
        result = 2 - n;
        goto leave;
    }
    unsigned int before = n;
    frame->resume = AFTER_BUILD;
    frame->before = before;
    n = n - 1;
    goto enter;
after_build:
    before = frame->before;
    unsigned int middle = result + before;
    frame->after = middle * 3;
    unsigned int *last = &frame->after;
    frame->resume = AFTER_BUILD_2;
    frame->before = before;
    frame->middle = middle;
    frame->last = last;
    n = 0;
    goto enter;
after_build_2:
    before = frame->before;
    middle = frame->middle;
    last = frame->last;
    build_result_2 = result;
    frame->resume = AFTER_BUILD_3;
    frame->before = before;
    frame->middle = middle;
    frame->last = last;
    frame->build_result_2 = build_result_2;
    n = -1;
    goto enter;
after_build_3:
    before = frame->before;
    middle = frame->middle;
    last = frame->last;
    build_result_2 = frame->build_result_2;
    {
        unsigned int initial_row[4] = {before, build_result_2, result};
        ur_copy(&frame->row, &initial_row, sizeof frame->row);
    }
    frame->resume = AFTER_BUILD_4;
    frame->middle = middle;
    frame->last = last;
    n = -2;
    goto enter;
after_build_4:
    middle = frame->middle;
    last = frame->last;
    struct pair pair = {.high = result, .low = middle};
    result = *last + frame->row[1] + frame->row[2] * frame->row[0] + frame->row[3] + pair.low * pair.high;
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        switch (frame->resume) {
        case AFTER_BUILD:
            goto after_build;
        case AFTER_BUILD_2:
            goto after_build_2;
        case AFTER_BUILD_3:
            goto after_build_3;
        default:
            goto after_build_4;
        }
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", build(depth));
    return 0;
}
