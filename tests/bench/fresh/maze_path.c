/* Finds a way through a maze, and marks it on the way back.
 *
 * small: 5
 * large: 1000 deep
 */
#include "../kernel.h"

#include <string.h>

bool escape(char *maze, int size, int x, int y)
{
    static const int dx[] = {0, -1, 0, 1}, dy[] = {-1, 0, 1, 0};
    if (x < 0 || y < 0 || x >= size || y >= size || maze[y * size + x] != ' ')
        return false;
    if (x == size - 1 && y == size - 1)
        return true;
    maze[y * size + x] = '.';
    for (int way = 0; way < 4; way++) {
        if (escape(maze, size, x + dx[way], y + dy[way])) {
            maze[y * size + x] = '*';
            return true;
        }
    }
    return false;
}

void *prepare(int size)
{
    char *maze = allocate(size, 2 * (size_t)size);
    for (int i = 0; i < size * size; i++)
        maze[i] = i % size % 2 && i / size % 2 && scramble(i) % 4 == 0 ? '#' : ' ';
    return maze;
}

unsigned long run(void *input, int size)
{
    size_t cells = (size_t)size * size;
    char *maze = memcpy((char *)input + cells, input, cells);
    return escape(maze, size, 0, 0) + maze[cells / 2];
}
