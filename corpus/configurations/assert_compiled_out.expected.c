/* Rewritten with NDEBUG, where the asserts that need a saved local and a call are
 * invisible.
 *
 * flags: -DNDEBUG
 * also: -UNDEBUG
 * deep: 50000
 */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned calls;

#include <unrecurse.h>

static unsigned walk(int n, unsigned ticket)
{
    enum { AFTER_BELOW, AFTER_WALK };
    struct walk_frame {
        unsigned short resume;
        int n;
        unsigned int ticket;
        unsigned int below;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls_2[] = {
        "walk", "walk at assert_compiled_out.c:19", "walk at assert_compiled_out.c:21",
        0
    };
    UR_STACK(stack, struct walk_frame, 48, calls_2, ur_listed_heap);
    unsigned int result = 0;

enter:
    calls++;
    if (n <= 0) {
        result = ticket;
        goto leave;
    }
    unsigned int below;
    frame = UR_PUSH(stack);
    frame->resume = AFTER_BELOW;
    frame->n = n;
    frame->ticket = ticket;
    n = n - 1;
    ticket = ticket + 1;
    goto enter;
after_below:
    n = frame->n;
    ticket = frame->ticket;
    below = result;
    assert(below == ticket + n);
#ifndef NDEBUG
    frame = UR_PUSH(stack);
    frame->resume = AFTER_WALK;
    frame->n = n;
    frame->ticket = ticket;
    frame->below = below;
    n = 0;
    ticket = 4;
    goto enter;
after_walk:
    n = frame->n;
    ticket = frame->ticket;
    below = frame->below;
    if (!(result == 4))
        assert(0 && "walk(0, 4) == 4");
#endif
    result = below;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
#if !defined(NDEBUG)
        if (frame->resume == AFTER_WALK)
            goto after_walk;
#endif
        goto after_below;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth, 3));
    printf("%u calls\n", calls);
    return 0;
}
