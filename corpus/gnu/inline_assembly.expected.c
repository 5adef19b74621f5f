/* An empty asm statement reads and writes locals across the call.
 *
 * std: gnu11
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned walk(int n)
{
    struct walk_frame {
        unsigned int own;
    } *frame;
    static const char *const calls[] = {"walk", "walk at inline_assembly.c:14", 0};
    UR_STACK(stack, struct walk_frame, 192, calls, ur_heap);
    unsigned int result = 0;
    unsigned int own;
    unsigned int copy;
    unsigned int below;

    /* Down: the calls. */
    for (;;) {
        own = n * 5u;
        if (n == 0) {
            result = 1;
            break;
        }
        frame = UR_PUSH_NEW(stack);
        frame->own = own;
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        own = frame->own;
        below = result;
        __asm__("" : "=r"(copy) : "0"(own));
        result = below * 3 + copy;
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
