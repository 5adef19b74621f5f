/* An early return that only one build has.
 *
 * also: -DCHECKED
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned walk(int n)
{
    struct walk_frame {
        int n;
    } *frame;
    static const char *const calls[] = {"walk", "walk at inactive_return.c:17", 0};
    UR_STACK(stack, struct walk_frame, 192, calls, ur_listed_heap);
    unsigned int result = 0;

enter:
    if (n == 0) {
        result = 1;
        goto leave;
    }
#ifdef CHECKED
    if (n == 3) {
        result = 99;
        goto leave;
    }
#endif
    unsigned int below;
    frame = UR_PUSH(stack);
    frame->n = n;
    n = n - 1;
    goto enter;
after_below:
    n = frame->n;
    below = result;
#if defined(CHECKED) && !defined(LENIENT)
    if (below % 5 == 0) {
        result = n;
        goto leave;
    }
#endif
    result = below * 3 ^ n;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_below;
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
