/* Locals that hide a parameter, a global and each other, all live across calls.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned value = 1000;

#include <unrecurse.h>

static unsigned shade(int n)
{
    enum { AFTER_SHADE, AFTER_SHADE_2 };
    struct shade_frame {
        unsigned short resume;
        char value_2;
        int n;
        unsigned int total;
        unsigned int value;
        double n_2;
        long value_3;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "shade", "shade at shadowed.c:20", "shade at shadowed.c:23", 0
    };
    UR_STACK(stack, struct shade_frame, 24, calls, ur_heap);
    unsigned int result = 0;

enter:
    if (n <= 0) {
        result = value;
        goto leave;
    }
    unsigned total = value;
    unsigned value = n;
    {
        int next = n - 1;
        double n_2 = 0.5;
        char value_2 = 'a';
        frame = UR_PUSH(stack);
        frame->resume = AFTER_SHADE;
        frame->n = n;
        frame->total = total;
        frame->value = value;
        frame->n_2 = n_2;
        frame->value_2 = value_2;
        n = next;
        goto enter;
    after_shade:
        n = frame->n;
        total = frame->total;
        value = frame->value;
        n_2 = frame->n_2;
        value_2 = frame->value_2;
        total += result;
        total += value_2 * n_2;
        for (long value_3 = 0; value_3 < 2; value_3++) {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_SHADE_2;
            frame->n = n;
            frame->total = total;
            frame->value = value;
            frame->value_3 = value_3;
            n = 0;
            goto enter;
        after_shade_2:
            n = frame->n;
            total = frame->total;
            value = frame->value;
            value_3 = frame->value_3;
            total += result * value_3;
        }
    }
    result = total * 3 + value + n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_SHADE)
            goto after_shade;
        goto after_shade_2;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", shade(depth));
    return 0;
}
