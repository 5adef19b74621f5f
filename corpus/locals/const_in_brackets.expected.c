/* An array parameter is const by its brackets.
 */
#include <stdio.h>

static long tally;

#include <unrecurse.h>

static int first_step(int n, int first_b[const])
{
    int *b = first_b;
    struct first_step_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {
        "first_step", "first_step at const_in_brackets.c:11", 0
    };
    UR_STACK(stack, struct first_step_frame, 768, calls, ur_heap);
    int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n <= 0) {
            result = 0;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
        b = b + 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        b = b - 1;
        result = *b - result;
    }
    UR_FREE(stack);
    return result;
}

int first(int n)
{
    int a[7] = {1, 2, 3, 4, 5, 6};
    return first_step(n, a);
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)first(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
