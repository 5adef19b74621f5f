/* Merges two sorted lists.
 *
 * small: 8
 * large: 1500000 deep
 */
#include "../kernel.h"

Cell *merge(Cell *a, Cell *b)
{
    if (a == NULL)
        return b;
    if (b == NULL)
        return a;
    if (a->value <= b->value) {
        a->next = merge(a->next, b);
        return a;
    }
    b->next = merge(a, b->next);
    return b;
}

void *prepare(int size)
{
    return make_list(size);
}

unsigned long run(void *input, int size)
{
    Cell *cells = input;
    for (int i = 0; i < size; i++)
        cells[i].next = i + 2 < size ? &cells[i + 2] : NULL;
    return merge(cells, cells + 1)->next->value + cells[size - 2].next->value;
}
