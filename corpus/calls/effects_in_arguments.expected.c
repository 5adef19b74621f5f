/* Arguments with side effects are evaluated once, before the call.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned consume(int n, unsigned *cursor, unsigned ticket)
{
    struct consume_frame {
        int n;
        unsigned int ticket;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"consume", "consume at effects_in_arguments.c:12", 0};
    UR_STACK(stack, struct consume_frame, 96, calls, ur_heap);
    unsigned int result = 0;
    unsigned int below;
    unsigned int next_ticket;
    int next_n;

    /* Down: the calls. */
    for (;;) {
        if (n-- == 0) {
            result = ticket;
            break;
        }
        next_ticket = (*cursor)++;
        next_n = n--;
        frame = UR_PUSH_NEW(stack);
        frame->n = n;
        frame->ticket = ticket;
        ticket = next_ticket;
        n = next_n;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        n = frame->n;
        ticket = frame->ticket;
        below = result;
        result = below * 3 + n + ticket++;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    unsigned cursor = 5;
    printf("%u\n", consume(depth, &cursor, 0));
    printf("%u\n", cursor);
    return 0;
}
