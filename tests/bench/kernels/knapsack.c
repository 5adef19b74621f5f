/* The best load, by trying each item in and out.
 *
 * small: 6
 * large: 23
 */
#include "../kernel.h"

long best(const Cell *item, long room)
{
    if (item == NULL || room == 0)
        return 0;
    long without = best(item->next, room);
    if (item->value > room)
        return without;
    long with = item->value % 7 + 1 + best(item->next, room - item->value);
    return with > without ? with : without;
}

void *prepare(int size)
{
    return make_list(size);
}

unsigned long run(void *input, int size)
{
    return best(input, (long)size * size / 3);
}
