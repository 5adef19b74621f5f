/* The C library calls back into a function that is still running.
 *
 * refused: callback
 * remains: by_rank
 */
#include <stdio.h>
#include <stdlib.h>

static unsigned rank(int n);

static int by_rank(const void *a, const void *b)
{
    unsigned left = rank(*(const int *)a), right = rank(*(const int *)b);
    return (left > right) - (left < right);
}

static int (*volatile comparison)(const void *, const void *);

#include <unrecurse.h>

static unsigned rank(int n)
{
    struct rank_frame {
        int n;
        int items[3];
    } *frame;
    static const char *const active_calls[] = {"rank", "rank at reentered_by_library.c:24", 0};
    UR_STACK_AT(stack, struct rank_frame, 0, 0, active_calls, ur_listed_heap);
    unsigned int result = 0;

enter:
    frame = UR_PUSH(stack);
    {
        int initial_items[3] = {n / 5, n / 7, n / 9};
        ur_copy(&frame->items, &initial_items, sizeof frame->items);
    }
    if (n < 2) {
        result = n;
        goto leave;
    }
    unsigned int below;
    frame->n = n;
    n = n - 1;
    goto enter;
after_below:
    n = frame->n;
    below = result;
    if (n % 8 == 0)
        qsort(frame->items, 3, sizeof *frame->items, comparison);
    result = (below * 31 + frame->items[0]) % 1009;
leave:
    (void)UR_POP(stack);
    if (!UR_EMPTY(stack)) {
        frame = UR_TOP(stack);
        goto after_below;
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    comparison = by_rank;
    printf("%u\n", rank(200));
    return 0;
}
