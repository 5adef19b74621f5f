/* The sum of a list.
 *
 * small: 8
 * large: 3000000 deep
 */
#include "../kernel.h"

long sum(const Cell *list)
{
    if (list == NULL)
        return 0;
    return list->value + sum(list->next);
}

void *prepare(int size)
{
    return make_list(size);
}

unsigned long run(void *input, int size)
{
    return sum(input) + size;
}
