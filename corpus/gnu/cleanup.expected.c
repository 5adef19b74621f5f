/* Cleanups run in reverse order, after the returned value is made, however a scope is
 * left.
 *
 * std: gnu11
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

static void release(unsigned *resource)
{
    note(*resource);
}

#include <unrecurse.h>

static unsigned walk(int n)
{
    enum { AFTER_WALK, AFTER_WALK_2 };
    struct walk_frame {
        unsigned short resume;
        int n;
        unsigned int outer;
        int i;
        unsigned int turn;
        unsigned int inner;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "walk", "walk at cleanup.c:33", "walk at cleanup.c:41", 0
    };
    UR_STACK(stack, struct walk_frame, 32, calls, ur_listed_heap);
    unsigned int result = 0;
    unsigned int returned_2;

enter:;
    unsigned int outer = n;
    if (n <= 0) {
        returned_2 = trace;
        release(&outer);
        result = returned_2;
        goto leave;
    }
    for (int i = 0; i < 3; i++) {
        unsigned int turn = i + 10;
        if (i == 0) {
            release(&turn);
            continue;
        }
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WALK;
        frame->n = n;
        frame->outer = outer;
        frame->i = i;
        frame->turn = turn;
        n = 0;
        goto enter;
    after_walk:
        n = frame->n;
        outer = frame->outer;
        i = frame->i;
        turn = frame->turn;
        turn += result;
        if (n % 2) {
            release(&turn);
            break;
        }
        if (i == 2) {
            release(&turn);
            goto last;
        }
        release(&turn);
    }
last:;
    unsigned int inner = n * 2u;
    frame = UR_PUSH(stack);
    frame->resume = AFTER_WALK_2;
    frame->outer = outer;
    frame->inner = inner;
    n = n - 1;
    goto enter;
after_walk_2:
    outer = frame->outer;
    inner = frame->inner;
    release(&inner);
    release(&outer);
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
