/* Reverses a list on the way back, there and back again.
 *
 * small: 8
 * large: 1500000 deep
 */
#include "../kernel.h"

Cell *reverse(Cell *list)
{
    if (list == NULL || list->next == NULL)
        return list;
    Cell *head = reverse(list->next);
    list->next->next = list;
    list->next = NULL;
    return head;
}

void *prepare(int size)
{
    return make_list(size);
}

unsigned long run(void *input, int size)
{
    Cell *last = reverse(input);
    long second = last->next->value;
    return reverse(last)->value + second + size;
}
