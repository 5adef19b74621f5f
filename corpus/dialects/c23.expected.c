/* C23's auto, constexpr, nullptr, typeof, _BitInt, empty braces and unnamed parameters.
 *
 * std: c23
 * compilers: clang
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned walk(int n, const unsigned *above, int)
{
    struct walk_frame {
        unsigned _BitInt(12) narrow;
        unsigned int own;
        unsigned int copy;
        unsigned int zeros[3];
    } *frame;
    static const char *const active_calls[] = {"walk", "walk at c23.c:22", 0};
    UR_STACK(stack, struct walk_frame, 32, active_calls, ur_heap);
    unsigned int result = 0;
    const unsigned int *next_above;

enter:
    frame = UR_PUSH(stack);
    constexpr unsigned factor = 3;
    frame->own = n * 2u;
    typeof_unqual(*above) copy = above == nullptr ? 0 : *above;
    unsigned _BitInt(12) narrow = n;
    ur_copy((void *)&frame->zeros, 0, sizeof frame->zeros);
    bool is_last = n == 0;
    static_assert(factor == 3);
    if (is_last) {
        result = copy;
        goto leave;
    }
    frame->zeros[n % factor] = 1;
    unsigned int below;
    next_above = &frame->own;
    (void)0;
    frame->copy = copy;
    frame->narrow = narrow;
    n = n - 1;
    above = next_above;
    goto enter;
after_below:
    copy = frame->copy;
    narrow = frame->narrow;
    below = result;
    result = below * factor + copy + narrow + frame->zeros[0];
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
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", walk(depth, nullptr, 0));
    return 0;
}
