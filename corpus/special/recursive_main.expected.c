/* main calls itself, and returns 0 by falling off its end.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

static int remaining = -1;
static unsigned hash;

#include <unrecurse.h>

int main(int argc, char **argv)
{
    struct main_frame {
        int is_outermost;
        int own;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"main", "main at recursive_main.c:18", 0};
    UR_STACK(stack, struct main_frame, 96, calls, ur_heap);
    int result = 0;

enter:;
    int is_outermost = remaining < 0;
    if (is_outermost)
        remaining = argc > 1 ? atoi(argv[1]) : 10;
    int own = remaining;
    if (remaining-- > 1) {
        frame = UR_PUSH(stack);
        frame->is_outermost = is_outermost;
        frame->own = own;
        goto enter;
    after_main:
        is_outermost = frame->is_outermost;
        own = frame->own;
        hash += result;
    }
    hash = hash * 31 + own;
    if (is_outermost)
        printf("%u\n", hash);
    else if (own % 2) {
        result = 3;
        goto leave;
    }
    result = 0;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_main;
    }
    UR_FREE(stack);
    return result;
}
