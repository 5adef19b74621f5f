/* Long double, complex and enum values in a frame, between narrow ones.
 *
 * deep: 50000
 */
#include <complex.h>
#include <stdio.h>
#include <stdlib.h>

enum turn { LEFT = -1, RIGHT = 1 };

#include <unrecurse.h>

static long double spiral(int n, double complex at)
{
    struct spiral_frame {
        char tag;
        enum turn turn_2;
        double complex at;
        long double weight;
    } *frame;
    static const char *const calls[] = {"spiral", "spiral at wide_scalars.c:18", 0};
    UR_STACK(stack, struct spiral_frame, 16, calls, ur_heap);
    long double result = 0;
    char tag;
    long double weight;
    enum turn turn_2;
    long double below;

    /* Down: the calls. */
    for (;;) {
        tag = n % 100;
        weight = 1.0L / (n + 1);
        turn_2 = n % 3 ? LEFT : RIGHT;
        if (n == 0) {
            result = creal(at);
            break;
        }
        frame = UR_PUSH_NEW(stack);
        frame->at = at;
        frame->tag = tag;
        frame->weight = weight;
        frame->turn_2 = turn_2;
        n = n - 1;
        at = at + turn_2 * I + 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        at = frame->at;
        tag = frame->tag;
        weight = frame->weight;
        turn_2 = frame->turn_2;
        below = result;
        result = below / 2 + weight + cimag(at) * turn_2 + tag;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%La\n", spiral(depth, 0));
    return 0;
}
