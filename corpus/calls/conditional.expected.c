/* Calls in all three operands of ?:, with arms of different types and void arms.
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

static int pick(int n)
{
    enum {
        AFTER_PICK, AFTER_PICK_2, AFTER_PICK_3, AFTER_PICK_4, AFTER_PICK_5, AFTER_PICK_6,
        AFTER_PICK_7
    };
    struct pick_frame {
        unsigned short resume;
        int n;
        int half;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "pick", "pick at conditional.c:22", "pick at conditional.c:22",
        "pick at conditional.c:23", "pick at conditional.c:24",
        "pick at conditional.c:25", "pick at conditional.c:25",
        "pick at conditional.c:25", 0
    };
    UR_STACK(stack, struct pick_frame, 64, calls, ur_heap);
    int result = 0;
    double chosen;

enter:
    note(n);
    if (n <= 0) {
        result = -n;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->resume = AFTER_PICK;
    frame->n = n;
    n = n - 1;
    goto enter;
after_pick:
    n = frame->n;
    if (result % 2) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_PICK_2;
        frame->n = n;
        n = -3;
        goto enter;
    after_pick_2:
        n = frame->n;
        chosen = result;
    } else {
        chosen = 2.0;
    }
    int half = chosen / 2 * 4;
    if (n % 2) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_PICK_3;
        frame->n = n;
        frame->half = half;
        n = -1;
        goto enter;
    after_pick_3:
        n = frame->n;
        half = frame->half;
    } else {
        (void)note(9);
    }
    frame = UR_PUSH(stack);
    frame->resume = AFTER_PICK_4;
    frame->n = n;
    frame->half = half;
    n = -(n % 2);
    goto enter;
after_pick_4:
    n = frame->n;
    half = frame->half;
    const char *word = result ? "odd" : NULL;
    if (word) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_PICK_5;
        frame->half = half;
        n = -1;
        goto enter;
    after_pick_5:
        half = frame->half;
    } else if (n % 3) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_PICK_6;
        frame->half = half;
        n = -2;
        goto enter;
    after_pick_6:
        half = frame->half;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_PICK_7;
        frame->half = half;
        n = -5;
        goto enter;
    after_pick_7:
        half = frame->half;
    }
    result = half + result;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        switch (frame->resume) {
        case AFTER_PICK:
            goto after_pick;
        case AFTER_PICK_2:
            goto after_pick_2;
        case AFTER_PICK_3:
            goto after_pick_3;
        case AFTER_PICK_4:
            goto after_pick_4;
        case AFTER_PICK_5:
            goto after_pick_5;
        case AFTER_PICK_6:
            goto after_pick_6;
        default:
            goto after_pick_7;
        }
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 12;

    printf("%d\n", pick(depth));
    printf("%u\n", trace);
    return 0;
}
