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

static void fill(char *grid, int size, int x, int y)
{
    if (x < 0 || y < 0 || x >= size || y >= size || grid[y * size + x])
        return;
    grid[y * size + x] = 1;
    note(x ^ y);
    fill(grid, size, x + 1, y);
    fill(grid, size, x - 1, y);
    fill(grid, size, x, y + 1);
    fill(grid, size, x, y - 1);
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
