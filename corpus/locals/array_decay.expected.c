/* Addresses escape with no & in sight: an array, a row of one, an array member.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct box {
    unsigned items[2];
};

#include <unrecurse.h>

static unsigned pass(int n, unsigned *above)
{
    struct pass_frame {
        unsigned int pair[2];
        unsigned int grid[2][2];
        struct box box;
    } *frame;
    static const char *const active_calls[] = {"pass", "pass at array_decay.c:19", 0};
    UR_STACK(stack, struct pass_frame, 24, active_calls, ur_heap);
    unsigned int result = 0;

enter:
    frame = UR_PUSH(stack);
    {
        unsigned int initial_pair[2] = {n, 1};
        ur_copy(&frame->pair, &initial_pair, sizeof frame->pair);
    }
    {
        unsigned int initial_grid[2][2] = {{2, n}, {3, 4}};
        ur_copy(&frame->grid, &initial_grid, sizeof frame->grid);
    }
    {
        struct box initial_box = {{5, n}};
        frame->box = initial_box;
    }
    above[1] += above[0];
    if (n == 0) {
        result = above[1];
        goto leave;
    }
    unsigned int below;
    above = n % 3 == 0 ? frame->pair : n % 3 == 1 ? frame->grid[1] : frame->box.items;
    n = n - 1;
    goto enter;
after_below:
    below = result;
    result = below * 3 + frame->pair[1] + frame->grid[1][1] + frame->box.items[1];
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

    unsigned top[2] = {1, 2};
    printf("%u\n", pass(depth, top));
    return 0;
}
