/* The comma operator orders the effects before and after a call.
 *
 * deep: 100000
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

static unsigned step(int n)
{
    enum { AFTER_STEP, AFTER_STEP_2 };
    struct step_frame {
        unsigned short resume;
        int n;
        unsigned int kept;
    } *frame;
    static const char *const calls[] = {"step", "step at comma.c:22", "step at comma.c:23", 0};
    UR_STACK(stack, struct step_frame, 64, calls, ur_heap);
    unsigned int result = 0;
    unsigned kept;
    int next_n;

    if (n <= 0) {
        result = note(5);
        goto leave;
    }
descend:
    note(1);
    next_n = 0;
    if (next_n <= 0) {
        (void)note(5);
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_STEP;
        frame->n = n;
        n = next_n;
        goto descend;
    after_step:
        n = frame->n;
    }
    note(2);
    (void)(kept = note(n), n--);
    if (n <= 0) {
        result = note(5);
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_STEP_2;
        frame->kept = kept;
        goto descend;
    after_step_2:
        kept = frame->kept;
    }
    kept += result;
    note(kept);
    result = kept * 3;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_STEP)
            goto after_step;
        goto after_step_2;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", step(depth));
    printf("%u\n", trace);
    return 0;
}
