/* The user's macros, types and functions have the support code's names.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#define UR_PUSH(x) ((x) + 1)
#define UR_POP 3
#define UR_STACK "mine"

struct ur_stack {
    unsigned ur_chunk;
};

static unsigned ur_grow(unsigned x)
{
    return x * 3;
}

#include <unrecurse.h>

static unsigned walk(int n)
{
    struct walk_frame {
        struct ur_stack ur_stack_2;
    } *frame;
    static const char *const calls[] = {"walk", "walk at our_support.c:26", 0};
    UR2_STACK(stack, struct walk_frame, 192, calls, ur2_heap);
    unsigned int result = 0;
    struct ur_stack ur_stack_2;

    /* Down: the calls. */
    for (;;) {
        {
            struct ur_stack initial_ur_stack_2 = {n};
            ur_stack_2 = initial_ur_stack_2;
        }
        if (n == 0) {
            result = sizeof UR_STACK;
            break;
        }
        frame = UR2_PUSH_NEW(stack);
        frame->ur_stack_2 = ur_stack_2;
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR2_EMPTY(stack)) {
        frame = UR2_POP(stack);
        ur_stack_2 = frame->ur_stack_2;
        result = ur_grow(result) ^ UR_PUSH(ur_stack_2.ur_chunk) * UR_POP;
    }
    UR2_FREE(stack);
    return result;
}

#define UR_FREE 4

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth) + UR_FREE);
    return 0;
}
