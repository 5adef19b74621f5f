/* The callee moves the pointer that its result is stored through.
 *
 * order: compiler
 */
#include <stdio.h>
#include <stdlib.h>

static int cells[16], *cursor = cells;

static int fill(int n)
{
    cursor++;
    if (n > 0)
        cursor[0] = fill(n - 1);
    return n + 1;
}

int main(void)
{
    fill(5);
    for (int i = 0; i < 8; i++)
        printf("%d\n", cells[i]);
    return 0;
}
