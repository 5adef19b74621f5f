/* A new list of the squares, with cells from an arena.
 *
 * small: 8
 * large: 1500000 deep
 */
#include "../kernel.h"

Cell *squares(const Cell *list, Cell **arena)
{
    if (list == NULL)
        return NULL;
    Cell *cell = (*arena)++;
    cell->value = list->value * list->value;
    cell->next = squares(list->next, arena);
    return cell;
}

void *prepare(int size)
{
    Cell *cells = make_list(2 * size);
    cells[size - 1].next = NULL;
    return cells;
}

unsigned long run(void *input, int size)
{
    Cell *arena = (Cell *)input + size;
    return squares(input, &arena)->next->value + arena[-1].value;
}
