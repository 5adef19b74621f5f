/* Values that are read only on the loop's next turn, or behind a backward goto.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned turns(int n)
{
    enum { AFTER_TURNS, AFTER_TURNS_2 };
    struct turns_frame {
        unsigned short resume;
        int n;
        unsigned int previous;
        unsigned int total;
        int i;
        int rounds;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "turns", "turns at live_around_loop.c:16", "turns at live_around_loop.c:23", 0
    };
    UR_STACK(stack, struct turns_frame, 32, calls, ur_heap);
    unsigned int result = 0;

enter:;
    unsigned previous = n, total = 0;
    if (n <= 0) {
        result = 1;
        goto leave;
    }
    for (int i = 0; i < 3; i++) {
        total += previous;
        previous = total * 5;
        frame = UR_PUSH(stack);
        frame->resume = AFTER_TURNS;
        frame->n = n;
        frame->previous = previous;
        frame->total = total;
        frame->i = i;
        n = i == 1 ? n - 1 : 0;
        goto enter;
    after_turns:
        n = frame->n;
        previous = frame->previous;
        total = frame->total;
        i = frame->i;
        total += result;
    }
    int rounds = n % 3 + 1;
again:
    total += rounds;
    if (rounds-- == 0) {
        result = total;
        goto leave;
    }
    frame = UR_PUSH(stack);
    frame->resume = AFTER_TURNS_2;
    frame->total = total;
    frame->rounds = rounds;
    n = 0;
    goto enter;
after_turns_2:
    total = frame->total;
    rounds = frame->rounds;
    total *= 2 + result;
    goto again;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_TURNS)
            goto after_turns;
        goto after_turns_2;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", turns(depth));
    return 0;
}
