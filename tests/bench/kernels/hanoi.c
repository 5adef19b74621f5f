/* The towers of Hanoi, hashing the moves.
 *
 * small: 4
 * large: 23
 */
#include "../kernel.h"

void hanoi(int disks, int from, int to, int spare, unsigned long *hash)
{
    if (disks == 0)
        return;
    hanoi(disks - 1, from, spare, to, hash);
    *hash = *hash * 3 + (from ^ to << 2);
    hanoi(disks - 1, spare, to, from, hash);
}

void *prepare(int size)
{
    return allocate(size, sizeof(unsigned long));
}

unsigned long run(void *input, int size)
{
    hanoi(size, 0, 2, 1, input);
    return *(unsigned long *)input;
}
