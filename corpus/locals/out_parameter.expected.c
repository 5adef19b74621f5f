/* The callee writes to its caller's local.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static void measure(int n, unsigned *result)
{
    struct measure_frame {
        int n;
        unsigned int below;
        unsigned int *result;
    } *frame;
    static const char *const active_calls[] = {"measure", "measure at out_parameter.c:15", 0};
    UR_STACK(stack, struct measure_frame, 48, active_calls, ur_heap);

enter:
    frame = UR_PUSH(stack);
    if (n == 0) {
        *result = 1;
        goto leave;
    }
    frame->n = n;
    frame->result = result;
    n = n - 1;
    result = &frame->below;
    goto enter;
after_measure:
    n = frame->n;
    result = frame->result;
    *result = frame->below * 3 + n;
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_measure;
    }
    UR_FREE(stack);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    unsigned result;
    measure(depth, &result);
    printf("%u\n", result);
    return 0;
}
