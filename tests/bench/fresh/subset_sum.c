/* Whether some of the items add up to a target.
 *
 * small: 5
 * large: 23
 */
#include "../kernel.h"

bool reaches(const int *items, int count, int target)
{
    if (target == 0)
        return true;
    if (count == 0 || target < 0)
        return false;
    return reaches(items, count - 1, target - items[count - 1]) ||
           reaches(items, count - 1, target);
}

void *prepare(int size)
{
    int *items = allocate(size, sizeof *items);
    for (int i = 0; i < size; i++)
        items[i] = 2 + 2 * (int)(scramble(i + 1) % 50);
    return items;
}

unsigned long run(void *input, int size)
{
    return reaches(input, size, 30 * size + 1) + size;
}
