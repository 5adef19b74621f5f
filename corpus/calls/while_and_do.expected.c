/* Calls in while and do conditions, which continue must reach.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned trace;

/* Folds an event into the trace, so that any change of order shows. */
static unsigned note(unsigned event)
{
    trace = trace * 31 + event;
    return event;
}

#include <unrecurse.h>

static int spin(int n)
{
    enum { AFTER_SPIN, AFTER_SPIN_2, AFTER_SPIN_3 };
    struct spin_frame {
        unsigned short resume;
        int n;
        int i;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "spin", "spin at while_and_do.c:23", "spin at while_and_do.c:32",
        "spin at while_and_do.c:33", 0
    };
    UR_STACK(stack, struct spin_frame, 64, calls, ur_heap);
    int result = 0;
    int i;

enter:
    i = 0;
    note(n);
    if (n <= 0) {
        result = -n;
        goto leave;
    }
    for (;;) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_SPIN;
        frame->n = n;
        frame->i = i;
        n = -3;
        goto enter;
    after_spin:
        n = frame->n;
        i = frame->i;
        if (!(i < result))
            break;
        if (++i == 2)
            continue;
        else
            note(i);
    }
    for (;;) {
        if (i == 4)
            goto next_round;
        if (i == 5) {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_SPIN_2;
            frame->n = n;
            frame->i = i;
            n = n - 1;
            goto enter;
        after_spin_2:
            n = frame->n;
            i = frame->i;
            note(result);
        }
    next_round:
        frame = UR_PUSH(stack);
        frame->resume = AFTER_SPIN_3;
        frame->n = n;
        frame->i = i;
        n = -7;
        goto enter;
    after_spin_3:
        n = frame->n;
        i = frame->i;
        if (!(++i < result))
            break;
    }
    result = i + n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_SPIN)
            goto after_spin;
        if (frame->resume == AFTER_SPIN_2)
            goto after_spin_2;
        goto after_spin_3;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d\n", spin(depth));
    printf("%u\n", trace);
    return 0;
}
