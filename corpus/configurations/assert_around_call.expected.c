/* A call inside assert is made in one build and not in the other.
 *
 * also: -DNDEBUG
 * deep: 50000
 */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned calls;

#include <unrecurse.h>

static unsigned walk(int n)
{
    enum { AFTER_WALK, AFTER_WALK_2 };
    struct walk_frame {
        unsigned short resume;
        int n;
    } *frame;
    static const char *const calls_2[] = {
        "walk", "walk at assert_around_call.c:17", "walk at assert_around_call.c:18", 0
    };
    UR_STACK(stack, struct walk_frame, 96, calls_2, ur_listed_heap);
    unsigned int result = 0;

enter:
    calls++;
    if (n <= 0) {
        result = 1;
        goto leave;
    }
#ifndef NDEBUG
    frame = UR_PUSH(stack);
    frame->resume = AFTER_WALK;
    frame->n = n;
    n = 0;
    goto enter;
after_walk:
    n = frame->n;
    if (!(result == 1))
        assert(0 && "walk(0) == 1");
#endif
    frame = UR_PUSH(stack);
    frame->resume = AFTER_WALK_2;
    frame->n = n;
    n = n - 1;
    goto enter;
after_walk_2:
    n = frame->n;
    result = result * 3 ^ n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
#if !defined(NDEBUG)
        if (frame->resume == AFTER_WALK)
            goto after_walk;
#endif
        goto after_walk_2;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    printf("%u calls\n", calls);
    return 0;
}
