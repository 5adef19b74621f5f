/* Removes the multiples of a number from a list, in place.
 *
 * small: 8
 * large: 1500000 deep
 */
#include "../kernel.h"

Cell *without_multiples(Cell *list, long factor)
{
    if (list == NULL)
        return NULL;
    if (list->value % factor == 0)
        return without_multiples(list->next, factor);
    list->next = without_multiples(list->next, factor);
    return list;
}

void *prepare(int size)
{
    return make_list(size);
}

unsigned long run(void *input, int size)
{
    return without_multiples(input, 5)->next->value + size;
}
