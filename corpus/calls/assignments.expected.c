/* Calls on either side of plain and compound assignments, and under increments.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned cells[4];

#include <unrecurse.h>

static unsigned *cell(int n)
{
    enum { AFTER_CELL, AFTER_CELL_2, AFTER_CELL_3, AFTER_CELL_4, AFTER_CELL_5 };
    struct cell_frame {
        unsigned short resume;
        int n;
        unsigned int old;
        unsigned int operand;
    } volatile *frame; /* plain stores beat vectors here */
    static const char *const calls[] = {
        "cell", "cell at assignments.c:14", "cell at assignments.c:15",
        "cell at assignments.c:16", "cell at assignments.c:17",
        "cell at assignments.c:17", 0
    };
    UR_STACK(stack, struct cell_frame, 48, calls, ur_heap);
    unsigned int *result = 0;
    unsigned int operand;
    int next_n;

    if (n <= 0) {
        result = &cells[-n];
        goto leave;
    }
descend:
    next_n = n - 1;
    if (next_n <= 0) {
        result = &cells[-next_n];
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_CELL;
        frame->n = n;
        n = next_n;
        goto descend;
    after_cell:
        n = frame->n;
    }
    *result += n;
    next_n = -1;
    if (next_n <= 0) {
        result = &cells[-next_n];
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_CELL_2;
        n = next_n;
        goto descend;
    after_cell_2:;
    }
    unsigned int old = (*result)++;
    next_n = -2;
    if (next_n <= 0) {
        result = &cells[-next_n];
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_CELL_3;
        frame->old = old;
        n = next_n;
        goto descend;
    after_cell_3:
        old = frame->old;
    }
    *result = old * 3;
    next_n = 0;
    if (next_n <= 0) {
        result = &cells[-next_n];
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_CELL_4;
        frame->old = old;
        n = next_n;
        goto descend;
    after_cell_4:
        old = frame->old;
    }
    operand = *result;
    next_n = -3;
    if (next_n <= 0) {
        result = &cells[-next_n];
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_CELL_5;
        frame->old = old;
        frame->operand = operand;
        n = next_n;
        goto descend;
    after_cell_5:
        old = frame->old;
        operand = frame->operand;
    }
    old ^= *result = operand;
    result = &cells[old % 4];
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        switch (frame->resume) {
        case AFTER_CELL:
            goto after_cell;
        case AFTER_CELL_2:
            goto after_cell_2;
        case AFTER_CELL_3:
            goto after_cell_3;
        case AFTER_CELL_4:
            goto after_cell_4;
        default:
            goto after_cell_5;
        }
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    cell(depth);
    printf("%u %u %u %u\n", cells[0], cells[1], cells[2], cells[3]);
    return 0;
}
