/* Types, tags and enumerators that exist only inside the function or one block.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

struct cell {
    char unrelated;
};

#include <unrecurse.h>

static unsigned tally(int n)
{
    typedef unsigned short half_2;
    enum parity_2 { EVEN, ODD };
    struct cell_2 {
        half_2 low, high;
    };
    struct tally_type {
        double share;
    };
    typedef long half;
    struct cell_3 {
        half wide;
    };
    enum { AFTER_TOTAL, AFTER_TALLY };
    struct tally_frame {
        unsigned short resume;
        struct cell_2 cell;
        int n;
        enum parity_2 parity;
        unsigned int total;
        struct tally_type unnamed;
        struct cell_3 inner;
    } *frame;
    static const char *const calls[] = {
        "tally", "tally at local_types.c:28", "tally at local_types.c:36", 0
    };
    UR_STACK(stack, struct tally_frame, 19, calls, ur_heap);
    unsigned int result = 0;

enter:;

    enum parity_2 parity = n % 2;

    struct cell_2 cell = {n, n / 2};

    struct tally_type unnamed = {n / 4.0};

    if (n <= 0) {
        result = sizeof(struct cell_2);
        goto leave;
    }
    unsigned int total;
    frame = UR_PUSH(stack);
    frame->resume = AFTER_TOTAL;
    frame->n = n;
    frame->parity = parity;
    frame->cell = cell;
    frame->unnamed = unnamed;
    n = n - 1;
    goto enter;
after_total:
    n = frame->n;
    parity = frame->parity;
    cell = frame->cell;
    unnamed = frame->unnamed;
    total = result;
    if (parity == ODD) {

        struct cell_3 inner = {n};

        frame = UR_PUSH(stack);
        frame->resume = AFTER_TALLY;
        frame->cell = cell;
        frame->unnamed = unnamed;
        frame->total = total;
        frame->inner = inner;
        n = 0;
        goto enter;
    after_tally:
        cell = frame->cell;
        unnamed = frame->unnamed;
        total = frame->total;
        inner = frame->inner;
        total += result;
        total += inner.wide + sizeof(half);
    }
    result = total * 3 + cell.low + cell.high + (unsigned)unnamed.share;
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_TOTAL)
            goto after_total;
        goto after_tally;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", tally(depth));
    return 0;
}
