/* Parameters written as arrays and functions are pointers.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned twice(unsigned x)
{
    return 2 * x + 1;
}

#include <unrecurse.h>

static unsigned fold(int n, const int row[static 2], int grid[][2],
                     unsigned apply(unsigned))
{
    struct fold_frame {
        const int *row;
        unsigned (*apply)(unsigned);
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"fold", "fold at array_parameters.c:18", 0};
    UR_STACK(stack, struct fold_frame, 48, calls, ur_listed_heap);
    unsigned int result = 0;
    unsigned int below;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = row[0];
            break;
        }
        frame = UR_PUSH_NEW(stack);
        frame->row = row;
        frame->apply = apply;
        row = grid[n % 2];
        apply = n % 2 ? twice : apply;
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        row = frame->row;
        apply = frame->apply;
        below = result;
        result = apply(below) + row[1] + grid[1][0];
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    int grid[2][2] = {{1, 2}, {3, 4}};
    printf("%u\n", fold(depth, grid[0], grid, twice));
    return 0;
}
