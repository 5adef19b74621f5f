/* The callee moves the pointer that its result is stored through.
 *
 * order: compiler
 */
#include <stdio.h>
#include <stdlib.h>

static int cells[16], *cursor = cells;

#include <unrecurse.h>

static int fill(int n)
{
    struct fill_frame {
        int *early_cursor;
    } *frame;
    static const char *const calls[] = {"fill", "fill at store_address.c:14", 0};
    UR_STACK(stack, struct fill_frame, 96, calls, ur_heap);
    int result = 0;
    int *early_cursor;

enter:
    cursor++;
    if (n > 0) {
        early_cursor = cursor;
        frame = UR_PUSH(stack);
        frame->early_cursor = early_cursor;
        n = n - 1;
        goto enter;
    after_fill:
        early_cursor = frame->early_cursor;
        n = n + 1;
        early_cursor[0] = result;
    }
    result = n + 1;
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        goto after_fill;
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    fill(5);
    for (int i = 0; i < 8; i++)
        printf("%d\n", cells[i]);
    return 0;
}
