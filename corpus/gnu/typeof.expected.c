/* Types taken from other locals and from a call, and case ranges and 128-bit values.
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
        unsigned char twin;
        unsigned __int128 wide;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"walk", "walk at typeof.c:17", 0};
    UR_STACK(stack, struct walk_frame, 24, calls, ur_heap);
    unsigned int result = 0;
    unsigned char narrow;
    unsigned char twin;
    unsigned __int128 wide;
    typeof(walk(0)) below;

enter:
    narrow = n;
    twin = narrow + 200;
    wide = (unsigned __int128)n << 70;
    below = 1;
    switch (n) {
    case 1 ... 1000000:
        frame = UR_PUSH(stack);
        frame->twin = twin;
        frame->wide = wide;
        n = n - 1;
        goto enter;
    after_below:
        twin = frame->twin;
        wide = frame->wide;
        below = result;
    }
    result = below * 3 + twin + (unsigned)(wide >> 69);
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_below;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 100;

    printf("%u\n", walk(depth));
    return 0;
}
