/* Flood fill: four calls, and a path as long as the area.
 *
 * shape: tree
 * deep: 300
 * deep: 1000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned trace;

/* Folds an event into the trace, so that any change of order shows. */
static unsigned note(unsigned event)
{
    trace = trace * 31 + event;
    return event;
}

#include <unrecurse.h>

static void fill(char *grid, int size, int x, int y)
{
    enum { AFTER_FILL, AFTER_FILL_2, AFTER_FILL_3 };
    struct fill_frame {
        unsigned short resume;
        int y;
    } *frame;
    static const char *const calls[] = {
        "fill", "fill at flood_fill.c:25", "fill at flood_fill.c:26",
        "fill at flood_fill.c:27", 0
    };
    UR_STACK(stack, struct fill_frame, 96, calls, ur_heap);
    int next_x;
    int next_y;

enter:
    if (x < 0 || y < 0 || x >= size || y >= size || grid[y * size + x])
        goto leave;
descend:
    grid[y * size + x] = 1;
    note(x ^ y);
    next_x = x + 1;
    if (!(next_x < 0 || y < 0 || next_x >= size || y >= size || grid[y * size + next_x])) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_FILL;
        frame->y = y;
        x = next_x;
        goto descend;
    after_fill:
        y = frame->y;
        x = x - 1;
    }
    next_x = x - 1;
    if (!(next_x < 0 || y < 0 || next_x >= size || y >= size || grid[y * size + next_x])) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_FILL_2;
        frame->y = y;
        x = next_x;
        goto descend;
    after_fill_2:
        y = frame->y;
        x = x + 1;
    }
    next_y = y + 1;
    if (!(x < 0 || next_y < 0 || x >= size || next_y >= size || grid[next_y * size + x])) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_FILL_3;
        frame->y = y;
        y = next_y;
        goto descend;
    after_fill_3:
        y = frame->y;
    }
    y = y - 1;
    goto enter;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_FILL)
            goto after_fill;
        if (frame->resume == AFTER_FILL_2)
            goto after_fill_2;
        goto after_fill_3;
    }
    UR_FREE(stack);
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 8;

    char *grid = calloc(depth, depth);
    fill(grid, depth, 0, 0);
    printf("%u\n", trace);
    free(grid);
    return 0;
}
