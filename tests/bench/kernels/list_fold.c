/* A fold from the right whose step is not associative.
 *
 * small: 8
 * large: 2000000 deep
 */
#include "../kernel.h"

unsigned long digest(const Cell *list)
{
    if (list == NULL)
        return 17;
    unsigned long rest = digest(list->next);
    return (rest ^ rest >> 9) + list->value;
}

void *prepare(int size)
{
    return make_list(size);
}

unsigned long run(void *input, int size)
{
    return digest(input) + size;
}
