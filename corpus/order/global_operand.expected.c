/* An operand that the call beside it changes.
 *
 * order: compiler
 */
#include <stdio.h>
#include <stdlib.h>

static int counter;

#include <unrecurse.h>

static int visit(int n)
{
    struct visit_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"visit", "visit at global_operand.c:15", 0};
    UR_STACK(stack, struct visit_frame, 768, calls, ur_heap);
    int result = 0;

    /* Down: the calls. */
    for (;;) {
        counter += 10;
        if (n == 0) {
            result = 1;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        result = counter + result;
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    printf("%d\n", visit(5));
    return 0;
}
