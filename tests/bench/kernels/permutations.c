/* Visits every permutation by swapping.
 *
 * small: 4
 * large: 10
 */
#include "../kernel.h"

static void swap(long *a, long *b)
{
    long held = *a;
    *a = *b;
    *b = held;
}

void permute(Cell *items, int from, int count, unsigned long *hash)
{
    if (from == count) {
        *hash = *hash * 3 + items[count - 1].value;
        return;
    }
    for (int i = from; i < count; i++) {
        swap(&items[from].value, &items[i].value);
        permute(items, from + 1, count, hash);
        swap(&items[from].value, &items[i].value);
    }
}

void *prepare(int size)
{
    return make_list(size);
}

unsigned long run(void *input, int size)
{
    unsigned long hash = 0;
    permute(input, 0, size, &hash);
    return hash;
}
