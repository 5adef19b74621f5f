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

#include <unrecurse.h>

void merge_sort(int *items, int *scratch, int low, int high)
{
    enum { AFTER_MERGE_SORT, AFTER_MERGE_SORT_2 };
    struct merge_sort_frame {
        unsigned short resume;
        int low;
        int high;
        int middle;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "merge_sort", "merge_sort at merge_sort.c:27", "merge_sort at merge_sort.c:28",
        0
    };
    UR_STACK(stack, struct merge_sort_frame, 48, calls, ur_heap);

    if (high - low < 2)
        goto leave;
descend:;
    int middle = low + (high - low) / 2;
    if (!(middle - low < 2)) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_MERGE_SORT;
        frame->low = low;
        frame->high = high;
        frame->middle = middle;
        high = middle;
        goto descend;
    after_merge_sort:
        low = frame->low;
        high = frame->high;
        middle = frame->middle;
    }
    if (!(high - middle < 2)) {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_MERGE_SORT_2;
        frame->low = low;
        frame->high = high;
        frame->middle = middle;
        low = middle;
        goto descend;
    after_merge_sort_2:
        low = frame->low;
        high = frame->high;
        middle = frame->middle;
    }
    merge(items, scratch, low, middle, high);
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_MERGE_SORT)
            goto after_merge_sort;
        goto after_merge_sort_2;
    }
    UR_FREE(stack);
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
