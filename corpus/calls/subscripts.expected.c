/* Calls as subscripts, and as the pointers that are subscripted.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

static const int table[] = {3, 0, 4, 1, 2};

#include <unrecurse.h>

static int follow(int n)
{
    struct follow_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"follow", "follow at subscripts.c:12", 0};
    UR_STACK(stack, struct follow_frame, 768, calls, ur_heap);
    int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 0;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        result = table[result];
    }
    UR_FREE(stack);
    return result;
}

static const int *slot(int n)
{
    struct slot_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"slot", "slot at subscripts.c:17", 0};
    UR_STACK(stack, struct slot_frame, 768, calls, ur_heap);
    const int *result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = table;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        result = &table[result[0]];
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 11;

    printf("%d %d\n", follow(depth), *slot(depth));
    return 0;
}
