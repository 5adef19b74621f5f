/* Top-down merge sort of an array.
 *
 * small: 16
 * large: 300000
 */
#include "../kernel.h"

#include <string.h>

void sort(unsigned *items, unsigned *scratch, int count)
{
    if (count < 2)
        return;
    int half = count / 2, left = 0, right = half;
    sort(items, scratch, half);
    sort(items + half, scratch, count - half);
    for (int i = 0; i < count; i++) {
        if (right == count || (left < half && items[left] <= items[right]))
            scratch[i] = items[left++];
        else
            scratch[i] = items[right++];
    }
    memcpy(items, scratch, count * sizeof *items);
}

void *prepare(int size)
{
    return allocate(size, 2 * sizeof(unsigned));
}

unsigned long run(void *input, int size)
{
    unsigned *items = input;
    for (int i = 0; i < size; i++)
        items[i] = scramble(i);
    sort(items, items + size, size);
    return items[size / 3];
}
