/* Quicksort with Hoare's partition.
 *
 * small: 16
 * large: 400000
 */
#include "../kernel.h"

void sort(unsigned *items, int low, int high)
{
    if (low >= high)
        return;
    unsigned pivot = items[low + (high - low) / 2];
    int i = low, j = high;
    while (i <= j) {
        while (items[i] < pivot)
            i++;
        while (items[j] > pivot)
            j--;
        if (i <= j) {
            unsigned held = items[i];
            items[i++] = items[j];
            items[j--] = held;
        }
    }
    sort(items, low, j);
    sort(items, i, high);
}

void *prepare(int size)
{
    return allocate(size, sizeof(unsigned));
}

unsigned long run(void *input, int size)
{
    unsigned *items = input;
    for (int i = 0; i < size; i++)
        items[i] = scramble(i);
    sort(items, 0, size - 1);
    return items[size / 3];
}
