/* Macros are defined, changed and removed inside the function.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned walk(int n)
{
    enum { AFTER_WALK, AFTER_WALK_2 };
    struct walk_frame {
        unsigned short resume;
        int n;
        unsigned int below;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "walk", "walk at defined_in_body.c:14", "walk at defined_in_body.c:17", 0
    };
    UR_STACK(stack, struct walk_frame, 64, calls, ur_listed_heap);
    unsigned int result = 0;

enter:
#define STEP 3
    if (n <= 0) {
        result = STEP;
        goto leave;
    }
#define DOWN(by) walk(n - (by))
    frame = UR_PUSH(stack);
    frame->resume = AFTER_WALK;
    frame->n = n;
    n = n - (1);
    goto enter;
after_walk:
    n = frame->n;
    unsigned int below = result * STEP;
#undef STEP
#define STEP 5
    frame = UR_PUSH(stack);
    frame->resume = AFTER_WALK_2;
    frame->n = n;
    frame->below = below;
    n = n - (n);
    goto enter;
after_walk_2:
    n = frame->n;
    below = frame->below;
    result = below + result * STEP + n;
#undef DOWN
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

    printf("%u %d\n", walk(depth), STEP);
    return 0;
}
