/* Another build adds arms to an if, and they leave by return and by goto.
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
    static const char *const calls[] = {"walk", "walk at jumps_in_else.c:13", 0};
    UR_STACK(stack, struct walk_frame, 192, calls, ur_listed_heap);
    unsigned int result = 0;

enter:
    if (n == 0) {
        result = 1;
        goto leave;
    }
    unsigned int below;
    frame = UR_PUSH(stack);
    frame->n = n;
    n = n - 1;
    goto enter;
after_below:
    n = frame->n;
    below = result;
    if (n % 11 == 0)
        goto out;
    if (below % 2)
        below += 5;
#ifdef CHECKED
    else if (below % 5 == 0)
        { result = n; goto leave; }
    else if (below % 3 == 0)
        goto out;
#endif
    below = below * 3 + 1;
out:
    result = below ^ n;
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
    printf("%u\n", walk(argc > 1 ? atoi(argv[1]) : 100));
    return 0;
}
