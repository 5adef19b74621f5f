/* Ten thousand escapes from deep inside the cycle leak nothing.
 *
 * deep: 1000 50000
 * memory: 64
 */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf on_error;

#include <unrecurse.h>

static unsigned walk(int n, unsigned seed)
{
    struct walk_frame {
        unsigned int seed;
    } *frame;
    static const char *const calls[] = {"walk", "walk at longjmp_out.c:19", 0};
    UR_STACK(stack, struct walk_frame, 192, calls, ur_listed_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            if (seed % 8 != 0)
                longjmp(on_error, 1);
            result = seed;
            break;
        }
        frame = UR_PUSH_NEW(stack);
        frame->seed = seed;
        n = n - 1;
        seed = seed * 5 + 8;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        seed = frame->seed;
        result = result * 3 ^ seed;
    }
    UR_FREE(stack);
    return result;
}

static unsigned attempt(int depth, unsigned seed)
{
    if (setjmp(on_error))
        return 1;
    return walk(depth, seed);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 100;

    unsigned total = attempt(argc > 2 ? atoi(argv[2]) : 1, 1);
    for (int i = 0; i < 12000; i++)
        total += attempt(depth, i);
    printf("%u\n", total);
    return 0;
}
