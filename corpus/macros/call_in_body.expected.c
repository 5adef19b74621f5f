/* The call hides in a macro's body, two levels down.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define DESCEND(n) walk((n) - 1)
#define SCALED(n) (DESCEND(n) * FACTOR)
#define FACTOR 3
#define GROUND walk(0)

#include <unrecurse.h>

static unsigned walk(int n)
{
    enum { AFTER_WALK, AFTER_WALK_2 };
    struct walk_frame {
        unsigned short resume;
        int n;
        unsigned int walk_result;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "walk", "walk at call_in_body.c:17", "walk at call_in_body.c:17", 0
    };
    UR_STACK(stack, struct walk_frame, 64, calls, ur_heap);
    unsigned int result = 0;
    unsigned int walk_result;
    int next_n;

    if (n == 0) {
        result = FACTOR;
        goto leave;
    }
descend:
    next_n = (n) - 1;
    if (next_n == 0) {
        walk_result = FACTOR;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WALK;
        frame->n = n;
        n = next_n;
        goto descend;
    after_walk:
        n = frame->n;
        walk_result = result;
    }
    next_n = 0;
    if (next_n == 0) {
        result = FACTOR;
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WALK_2;
        frame->n = n;
        frame->walk_result = walk_result;
        n = next_n;
        goto descend;
    after_walk_2:
        n = frame->n;
        walk_result = frame->walk_result;
    }
    result = (walk_result * FACTOR) ^ (result + n);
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
    return 0;
}
