/* Merge sort: two calls on the halves, and the real work on the way back.
 *
 * shape: tree
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void merge(int *items, int *scratch, int low, int middle, int high)
{
    int left = low, right = middle;

    for (int i = low; i < high; i++) {
        if (right == high || (left < middle && items[left] <= items[right]))
            scratch[i] = items[left++];
        else
            scratch[i] = items[right++];
    }
    memcpy(items + low, scratch + low, (high - low) * sizeof *items);
}

void merge_sort(int *items, int *scratch, int low, int high)
{
    if (high - low < 2)
        return;
    int middle = low + (high - low) / 2;
    merge_sort(items, scratch, low, middle);
    merge_sort(items, scratch, middle, high);
    merge(items, scratch, low, middle, high);
}

int main(void)
{
    int items[] = {5, 2, 7, 1, 8, 3, 6, 4};
    int scratch[8];

    merge_sort(items, scratch, 0, 8);
    for (int i = 0; i < 8; i++)
        printf("%d\n", items[i]);
    return 0;
}
