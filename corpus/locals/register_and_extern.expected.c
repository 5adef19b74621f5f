/* Storage classes that a struct member cannot have, and declarations that are not locals.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

unsigned shared = 3;

#include <unrecurse.h>

static unsigned classes(register int n)
{
    struct classes_frame {
        unsigned int fast;
        unsigned int plain;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"classes", "classes at register_and_extern.c:18", 0};
    UR_STACK(stack, struct classes_frame, 96, calls, ur_heap);
    unsigned int result = 0;

enter:;
    extern unsigned shared;
    unsigned helper(unsigned);
    register unsigned fast = n * 2u;
    auto unsigned plain = shared++;
    if (n == 0) {
        result = 0;
        goto leave;
    }
    unsigned int below;
    frame = UR_PUSH(stack);
    frame->fast = fast;
    frame->plain = plain;
    n = n - 1;
    goto enter;
after_below:
    fast = frame->fast;
    plain = frame->plain;
    below = result;
    result = helper(below) + fast + plain + shared;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_below;
    }
    UR_FREE(stack);
    return result;
}

unsigned helper(unsigned x)
{
    return x * 3;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", classes(depth));
    return 0;
}
