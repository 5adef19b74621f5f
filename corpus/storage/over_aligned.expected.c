/* Locals keep an alignment larger than malloc's, in every chunk.
 *
 * deep: 20000
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct line {
    _Alignas(64) unsigned value;
};

static unsigned misplaced;

#include <unrecurse.h>

static unsigned walk(int n, const struct line *above, const char *page)
{
    struct walk_frame {
        struct line line;
        _Alignas(256) char own[3];
    } *frame;
    static const char *const active_calls[] = {"walk", "walk at over_aligned.c:22", 0};
    UR_STACK(stack, struct walk_frame, 1, active_calls, ur_heap);
    unsigned int result = 0;

enter:
    frame = UR_PUSH(stack);
    {
        struct line initial_line = {above->value + n};
        frame->line = initial_line;
    }
    {
        char initial_own[3] = {n % 100};
        ur_copy(&frame->own, &initial_own, sizeof frame->own);
    }
    misplaced += (uintptr_t)above % 64 != 0 || (uintptr_t)page % 256 != 0;
    if (n == 0) {
        result = frame->line.value;
        goto leave;
    }
    n = n - 1;
    above = &frame->line;
    page = frame->own;
    goto enter;
after_walk:
    result = result * 3 + frame->line.value + frame->own[0];
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_walk;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 200;

    printf("%u\n", walk(depth, &(struct line){1}, NULL));
    printf("%u misplaced\n", misplaced);
    return 0;
}
