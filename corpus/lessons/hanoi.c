/* The towers of Hanoi: clear the way, move the largest disk, pile the rest on it.
 *
 * shape: tree
 */
#include <stdio.h>
#include <stdlib.h>

void hanoi(int disks, char from, char to, char spare)
{
    if (disks == 0)
        return;
    hanoi(disks - 1, from, spare, to);
    printf("disk %d: %c to %c\n", disks, from, to);
    hanoi(disks - 1, spare, to, from);
}

int main(int argc, char **argv)
{
    hanoi(argc > 1 ? atoi(argv[1]) : 3, 'A', 'C', 'B');
    return 0;
}
