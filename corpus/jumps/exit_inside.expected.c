/* The program ends from the bottom of the recursion, and its frames are no leak.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned walk(int n, unsigned seed)
{
    struct walk_frame {
        unsigned int seed;
    } *frame;
    static const char *const calls[] = {"walk", "walk at exit_inside.c:14", 0};
    UR_STACK(stack, struct walk_frame, 192, calls, ur_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            printf("%u\n", seed);
            exit(0);
        }
        if (n < 0) {
            result = 0;
            break;
        }
        frame = UR_PUSH_NEW(stack);
        frame->seed = seed;
        seed = seed * 3 + n;
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        seed = frame->seed;
        result = result * 5 ^ seed;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 2000;

    return walk(depth, 1) != 0;
}
