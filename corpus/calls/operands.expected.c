/* Calls as operands of unary and binary operators and casts.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned mix(int n)
{
    enum { AFTER_MIX, AFTER_MIX_2, AFTER_MIX_3, AFTER_MIX_4, AFTER_MIX_5 };
    struct mix_frame {
        unsigned short resume;
        unsigned int mix_result;
        unsigned int mix_result_2;
        unsigned int mix_result_3;
        unsigned int mix_result_4;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "mix", "mix at operands.c:12", "mix at operands.c:12", "mix at operands.c:12",
        "mix at operands.c:12", "mix at operands.c:12", 0
    };
    UR_STACK(stack, struct mix_frame, 38, calls, ur_heap);
    unsigned int result = 0;
    unsigned int mix_result;
    unsigned int mix_result_2;
    unsigned int mix_result_3;
    unsigned int mix_result_4;
    int next_n;

    if (n <= 0) {
        result = 3 - n;
        goto leave;
    }
descend:
    next_n = n - 1;
    if (next_n <= 0) {
        mix_result = 3 - next_n;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_MIX;
        n = next_n;
        goto descend;
    after_mix:
        mix_result = result;
    }
    next_n = 0;
    if (next_n <= 0) {
        mix_result_2 = 3 - next_n;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_MIX_2;
        frame->mix_result = mix_result;
        n = next_n;
        goto descend;
    after_mix_2:
        mix_result = frame->mix_result;
        mix_result_2 = result;
    }
    next_n = -1;
    if (next_n <= 0) {
        mix_result_3 = 3 - next_n;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_MIX_3;
        frame->mix_result = mix_result;
        frame->mix_result_2 = mix_result_2;
        n = next_n;
        goto descend;
    after_mix_3:
        mix_result = frame->mix_result;
        mix_result_2 = frame->mix_result_2;
        mix_result_3 = result;
    }
    next_n = -2;
    if (next_n <= 0) {
        mix_result_4 = 3 - next_n;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_MIX_4;
        frame->mix_result = mix_result;
        frame->mix_result_2 = mix_result_2;
        frame->mix_result_3 = mix_result_3;
        n = next_n;
        goto descend;
    after_mix_4:
        mix_result = frame->mix_result;
        mix_result_2 = frame->mix_result_2;
        mix_result_3 = frame->mix_result_3;
        mix_result_4 = result;
    }
    next_n = -3;
    if (next_n <= 0) {
        result = 3 - next_n;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_MIX_5;
        frame->mix_result = mix_result;
        frame->mix_result_2 = mix_result_2;
        frame->mix_result_3 = mix_result_3;
        frame->mix_result_4 = mix_result_4;
        n = next_n;
        goto descend;
    after_mix_5:
        mix_result = frame->mix_result;
        mix_result_2 = frame->mix_result_2;
        mix_result_3 = frame->mix_result_3;
        mix_result_4 = frame->mix_result_4;
    }
    result = (~mix_result >> 1) + (unsigned char)-mix_result_2 * !mix_result_3 + (mix_result_4 < result);
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        switch (frame->resume) {
        case AFTER_MIX:
            goto after_mix;
        case AFTER_MIX_2:
            goto after_mix_2;
        case AFTER_MIX_3:
            goto after_mix_3;
        case AFTER_MIX_4:
            goto after_mix_4;
        default:
            goto after_mix_5;
        }
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", mix(depth));
    return 0;
}
