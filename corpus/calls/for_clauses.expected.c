/* A call in each clause of a for loop, with continue and break in its body.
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

static int walk(int n)
{
    enum { AFTER_WALK, AFTER_WALK_2, AFTER_WALK_3 };
    struct walk_frame {
        unsigned short resume;
        int n;
        int total;
        int i;
        int turns;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "walk", "walk at for_clauses.c:23", "walk at for_clauses.c:23",
        "walk at for_clauses.c:23", 0
    };
    UR_STACK(stack, struct walk_frame, 38, calls, ur_heap);
    int result = 0;

enter:
    note(n);
    if (n <= 0) {
        result = -n;
        goto leave;
    }
    int total = 0;
    {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WALK;
        frame->n = n;
        frame->total = total;
        n = n - 1;
        goto enter;
    after_walk:
        n = frame->n;
        total = frame->total;
        int i = result % 2;
        int turns = 0;
        for (; ; ) {
            frame = UR_PUSH(stack);
            frame->resume = AFTER_WALK_2;
            frame->n = n;
            frame->total = total;
            frame->i = i;
            frame->turns = turns;
            n = -6;
            goto enter;
        after_walk_2:
            n = frame->n;
            total = frame->total;
            i = frame->i;
            turns = frame->turns;
            if (!(i < result))
                break;
            if (i == 2)
                goto next_round;
            if (i == 5 && n % 2)
                break;
            total += i + turns;
        next_round:
            frame = UR_PUSH(stack);
            frame->resume = AFTER_WALK_3;
            frame->n = n;
            frame->total = total;
            frame->i = i;
            frame->turns = turns;
            n = -1;
            goto enter;
        after_walk_3:
            n = frame->n;
            total = frame->total;
            i = frame->i;
            turns = frame->turns;
            i += result;
            turns++;
        }
    }
    result = total;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_WALK)
            goto after_walk;
        if (frame->resume == AFTER_WALK_2)
            goto after_walk_2;
        goto after_walk_3;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d\n", walk(depth));
    printf("%u\n", trace);
    return 0;
}
