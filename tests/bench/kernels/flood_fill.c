/* Fills an open square grid with another colour.
 *
 * small: 4
 * large: 1000 deep
 */
#include "../kernel.h"

void fill(char *grid, int size, int x, int y, char old, char new)
{
    if (x < 0 || y < 0 || x >= size || y >= size || grid[y * size + x] != old)
        return;
    grid[y * size + x] = new;
    fill(grid, size, x + 1, y, old, new);
    fill(grid, size, x - 1, y, old, new);
    fill(grid, size, x, y + 1, old, new);
    fill(grid, size, x, y - 1, old, new);
}

void *prepare(int size)
{
    return allocate(size, size);
}

unsigned long run(void *input, int size)
{
    char *grid = input;
    fill(grid, size, 0, 0, grid[0], grid[0] ? 0 : 1);
    return grid[size * size - 1];
}
