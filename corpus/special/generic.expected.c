/* _Generic evaluates only the chosen call, and sees the locals' original types.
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

static unsigned walk(int n)
{
    enum { AFTER_WALK, AFTER_WALK_2 };
    struct walk_frame {
        unsigned short resume;
        short own;
        unsigned int operand;
    } *frame;
    static const char *const calls[] = {
        "walk", "walk at generic.c:23", "walk at generic.c:25", 0
    };
    UR_STACK(stack, struct walk_frame, 96, calls, ur_heap);
    unsigned int result = 0;
    unsigned int operand;

enter:;
    short own = n % 100;
    note(n);
    if (n <= 0) {
        result = 1;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->resume = AFTER_WALK;
    frame->own = own;
    n = n - 1;
    goto enter;
after_walk:
    own = frame->own;
    unsigned int below = result;
    operand = below * _Generic(&(*(short const *)&own), const short *: 3, default: 4) + own;
    frame = UR_PUSH(stack);
    frame->resume = AFTER_WALK_2;
    frame->operand = operand;
    n = 0;
    goto enter;
after_walk_2:
    operand = frame->operand;
    result = operand +
           result;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_WALK)
            goto after_walk;
        goto after_walk_2;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    printf("%u\n", trace);
    return 0;
}
