/* The user already has every name that a rewrite would pick.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

typedef unsigned frame;

struct walk_frame {
    frame top;
};

static unsigned stack = 2;

#include <unrecurse.h>

static unsigned walk(int depth)
{
    enum { AFTER_WALK_2, AFTER_WALK_3 };
    struct walk_frame_2 {
        unsigned short resume_2;
        int depth;
        struct walk_frame callee;
        frame result;
        frame resume;
        frame state;
        frame value;
        frame walk_result;
        unsigned int walk_result_2;
    } *frame_2;
    static const char *const calls[] = {
        "walk", "walk at our_locals.c:23", "walk at our_locals.c:23", 0
    };
    UR_STACK(stack_2, struct walk_frame_2, 21, calls, ur_heap);
    unsigned int result_2 = 0;
    struct walk_frame callee;
    frame result;
    frame resume;
    frame state;
    frame value;
    frame walk_result;
    unsigned int walk_result_2;

enter_2:
    {
        struct walk_frame initial_callee = {depth};
        callee = initial_callee;
    }
    result = stack;
    resume = 3;
    state = 4;
    value = 5;
    walk_result = 6;
    if (depth <= 0)
        goto leave;
enter:
    frame_2 = UR_PUSH(stack_2);
    frame_2->resume_2 = AFTER_WALK_2;
    frame_2->depth = depth;
    frame_2->callee = callee;
    frame_2->result = result;
    frame_2->resume = resume;
    frame_2->state = state;
    frame_2->value = value;
    frame_2->walk_result = walk_result;
    depth = depth - 1;
    goto enter_2;
after_walk_2:
    depth = frame_2->depth;
    callee = frame_2->callee;
    result = frame_2->result;
    resume = frame_2->resume;
    state = frame_2->state;
    value = frame_2->value;
    walk_result = frame_2->walk_result;
    walk_result_2 = result_2;
    frame_2 = UR_PUSH(stack_2);
    frame_2->resume_2 = AFTER_WALK_3;
    frame_2->depth = depth;
    frame_2->callee = callee;
    frame_2->result = result;
    frame_2->resume = resume;
    frame_2->state = state;
    frame_2->value = value;
    frame_2->walk_result = walk_result;
    frame_2->walk_result_2 = walk_result_2;
    depth = 0;
    goto enter_2;
after_walk_3:
    depth = frame_2->depth;
    callee = frame_2->callee;
    result = frame_2->result;
    resume = frame_2->resume;
    state = frame_2->state;
    value = frame_2->value;
    walk_result = frame_2->walk_result;
    walk_result_2 = frame_2->walk_result_2;
    result += walk_result_2 + result_2;
    if (state++ == 0)
        goto enter;
    goto after_walk;
leave:
    result_2 = result;
    goto leave_2;
after_walk:
    result_2 = result * resume + state + value + walk_result + callee.top + stack;
leave_2:
    if (!UR_EMPTY(stack_2)) {
        frame_2 = UR_POP(stack_2);
        if (frame_2->resume_2 == AFTER_WALK_2)
            goto after_walk_2;
        goto after_walk_3;
    }
    UR_FREE(stack_2);
    return result_2;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth));
    return 0;
}
