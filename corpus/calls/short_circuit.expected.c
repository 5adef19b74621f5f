/* Calls under && and ||, whose value is 0 or 1 whatever the operands are.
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

static int probe(int n)
{
    enum {
        AFTER_PROBE, AFTER_PROBE_2, AFTER_PROBE_3, AFTER_PROBE_4, AFTER_PROBE_5,
        AFTER_PROBE_6
    };
    struct probe_frame {
        unsigned short resume;
        int n;
        int both;
        int either;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "probe", "probe at short_circuit.c:22", "probe at short_circuit.c:22",
        "probe at short_circuit.c:23", "probe at short_circuit.c:24",
        "probe at short_circuit.c:24", "probe at short_circuit.c:24", 0
    };
    UR_STACK(stack, struct probe_frame, 48, calls, ur_heap);
    int result = 0;
    int holds;

enter:
    note(n);
    if (n <= 0) {
        result = -n;
        goto leave;
    }
    int both;
    frame = UR_PUSH(stack);
    frame->resume = AFTER_PROBE;
    frame->n = n;
    n = n - 1;
    goto enter;
after_probe:
    n = frame->n;
    if (result) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_PROBE_2;
        frame->n = n;
        n = -7;
        goto enter;
    after_probe_2:
        n = frame->n;
        both = result != 0;
    } else {
        both = 0;
    }
    int either;
    if (n % 2) {
        either = 1;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_PROBE_3;
        frame->n = n;
        frame->both = both;
        n = -(n % 3) * 4;
        goto enter;
    after_probe_3:
        n = frame->n;
        both = frame->both;
        either = result != 0;
    }
    int mixed;
    frame = UR_PUSH(stack);
    frame->resume = AFTER_PROBE_4;
    frame->n = n;
    frame->both = both;
    frame->either = either;
    n = 0;
    goto enter;
after_probe_4:
    n = frame->n;
    both = frame->both;
    either = frame->either;
    if (result) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_PROBE_5;
        frame->n = n;
        frame->both = both;
        frame->either = either;
        n = -1;
        goto enter;
    after_probe_5:
        n = frame->n;
        both = frame->both;
        either = frame->either;
        holds = result != 0;
    } else {
        holds = 0;
    }
    if (holds) {
        mixed = 1;
    } else if (note(n) % 5) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_PROBE_6;
        frame->both = both;
        frame->either = either;
        n = -(n % 2);
        goto enter;
    after_probe_6:
        both = frame->both;
        either = frame->either;
        mixed = !result;
    } else {
        mixed = 0;
    }
    result = both + 2 * either + 4 * mixed;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        switch (frame->resume) {
        case AFTER_PROBE:
            goto after_probe;
        case AFTER_PROBE_2:
            goto after_probe_2;
        case AFTER_PROBE_3:
            goto after_probe_3;
        case AFTER_PROBE_4:
            goto after_probe_4;
        case AFTER_PROBE_5:
            goto after_probe_5;
        default:
            goto after_probe_6;
        }
    }
    UR_FREE(stack);
    return result;
}

static double half(int n)
{
    struct half_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"half", "half at short_circuit.c:30", 0};
    UR_STACK(stack, struct half_frame, 768, calls, ur_heap);
    double result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 0.5;
            break;
        }
        if (!(n > 0)) {
            result = 0;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        result = !!result;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 12;

    printf("%d %g\n", probe(depth), half(1));
    printf("%u\n", trace);
    return 0;
}
