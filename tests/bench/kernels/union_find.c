/* Joins random sets, with path compression.
 *
 * small: 16
 * large: 500000
 */
#include "../kernel.h"

int find(int *parent, int item)
{
    if (parent[item] != item)
        parent[item] = find(parent, parent[item]);
    return parent[item];
}

void *prepare(int size)
{
    int *cells = allocate(size, 2 * sizeof *cells);
    for (int i = 0; i < size; i++)
        cells[size + i] = (int)(scramble(i) % size);
    return cells;
}

unsigned long run(void *input, int size)
{
    int *parent = input;
    unsigned long hash = 0;
    for (int i = 0; i < size; i++)
        parent[i] = i;
    for (int i = 0; i < size; i++) {
        int root = find(parent, i);
        parent[root] = find(parent, parent[size + i]);
    }
    for (int i = 0; i < size; i++)
        hash += find(parent, i);
    return hash;
}
