/* The towers of Hanoi: clear the way, move the largest disk, pile the rest on it.
 *
 * shape: tree
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

void hanoi(int disks, char from, char to, char spare)
{
    struct hanoi_frame {
        char from;
        char to;
        char spare;
        int disks;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {"hanoi", "hanoi at hanoi.c:12", 0};
    UR_STACK(stack, struct hanoi_frame, 96, calls, ur_heap);
    int next_disks;
    char next_spare;

enter:
    if (disks == 0)
        goto leave;
descend:
    next_disks = disks - 1;
    if (next_disks != 0) {
        next_spare = to;
        frame = UR_PUSH(stack);
        frame->disks = disks;
        frame->from = from;
        frame->to = to;
        frame->spare = spare;
        disks = next_disks;
        to = spare;
        spare = next_spare;
        goto descend;
    after_hanoi:
        disks = frame->disks;
        from = frame->from;
        to = frame->to;
        spare = frame->spare;
    }
    printf("disk %d: %c to %c\n", disks, from, to);
    next_spare = from;
    disks = disks - 1;
    from = spare;
    spare = next_spare;
    goto enter;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_hanoi;
    }
    UR_FREE(stack);
}

int main(int argc, char **argv)
{
    hanoi(argc > 1 ? atoi(argv[1]) : 3, 'A', 'C', 'B');
    return 0;
}
