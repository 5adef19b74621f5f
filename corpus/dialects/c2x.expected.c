/* The part of C23 that both compilers know: attributes, free labels, digit separators.
 *
 * std: c2x
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

[[nodiscard]] static unsigned walk(int n, [[maybe_unused]] int spare)
{
    enum { AFTER_EXTRA, AFTER_WALK };
    struct walk_frame {
        unsigned short resume;
        int n;
        unsigned int mask;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"walk", "walk at c2x.c:16", "walk at c2x.c:20", 0};
    UR_STACK(stack, struct walk_frame, 64, calls, ur_heap);
    unsigned int result = 0;

    (void)spare;
enter:;
    [[maybe_unused]] unsigned mask = 0b1010'1010;
    if (n <= 0)
        goto done;
    switch (n % 2) {
    case 0:
        unsigned int extra;
        frame = UR_PUSH(stack);
        frame->resume = AFTER_EXTRA;
        frame->n = n;
        frame->mask = mask;
        spare = n;
        n = 0;
        goto enter;
    after_extra:
        n = frame->n;
        mask = frame->mask;
        extra = result;
        mask += extra;
        [[fallthrough]];
    default:
        frame = UR_PUSH(stack);
        frame->resume = AFTER_WALK;
        frame->mask = mask;
        n = n - 1;
        spare = 0;
        goto enter;
    after_walk:
        mask = frame->mask;
        mask ^= result * 1'001;
    }
done:
    unsigned copy = mask;
    result = copy;
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_EXTRA)
            goto after_extra;
        goto after_walk;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    printf("%u\n", walk(argc > 1 ? atoi(argv[1]) : 10, 0));
    return 0;
}
