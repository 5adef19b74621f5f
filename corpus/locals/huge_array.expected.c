/* One frame is larger than the whole small stack.
 *
 * deep: 20
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <unrecurse.h>

static unsigned sift(int n)
{
    struct sift_frame {
        unsigned char page[300000];
    } *frame;
    static const char *const active_calls[] = {"sift", "sift at huge_array.c:15", 0};
    UR_STACK_AT(stack, struct sift_frame, 0, 0, active_calls, ur_heap);
    unsigned int result = 0;

enter:
    frame = UR_PUSH(stack);
    memset(frame->page, n, sizeof frame->page);
    if (n == 0) {
        result = 1;
        goto leave;
    }
    unsigned int below;
    n = n - 1;
    goto enter;
after_below:
    below = result;
    result = below * 3 + frame->page[below % sizeof frame->page] + frame->page[sizeof frame->page - 1];
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_below;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 4;

    printf("%u\n", sift(depth));
    return 0;
}
