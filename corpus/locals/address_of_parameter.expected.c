/* A parameter's address is passed down, even by a tail call.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned relay(int n, unsigned value, unsigned *above)
{
    enum { AFTER_RELAY, AFTER_BELOW };
    struct relay_frame {
        unsigned short resume;
        unsigned int value;
    } *frame;
    static const char *const active_calls[] = {
        "relay", "relay at address_of_parameter.c:14",
        "relay at address_of_parameter.c:15", 0
    };
    UR_STACK(stack, struct relay_frame, 96, active_calls, ur_heap);
    unsigned int result = 0;

enter:
    frame = UR_PUSH(stack);
    frame->value = value;
    *above += n;
    if (n == 0) {
        result = frame->value + *above;
        goto leave;
    }
    if (n % 2) {
        frame->resume = AFTER_RELAY;
        n = n - 1;
        value = *above + 1;
        above = &frame->value;
        goto enter;
    after_relay:
        goto leave;
    }
    unsigned int below;
    frame->resume = AFTER_BELOW;
    n = n - 1;
    value = frame->value;
    above = &frame->value;
    goto enter;
after_below:
    below = result;
    result = below * 3 + frame->value;
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        if (frame->resume == AFTER_RELAY)
            goto after_relay;
        goto after_below;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    unsigned top = 1;
    printf("%u\n", relay(depth, 2, &top));
    return 0;
}
