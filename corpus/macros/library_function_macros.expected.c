/* With optimization the library has macros for functions that take the call.
 *
 * flags: -O1
 */
#include <ctype.h>
#include <stdio.h>

static long tally;

#include <unrecurse.h>

int folded(int n)
{
    enum { AFTER_FOLDED, AFTER_FOLDED_2 };
    struct folded_frame {
        unsigned short resume;
        int folded_result;
    } *frame;
    static const char *const calls[] = {
        "folded", "folded at library_function_macros.c:14",
        "folded at library_function_macros.c:14", 0
    };
    UR_STACK(stack, struct folded_frame, 96, calls, ur_heap);
    int result = 0;
    int folded_result;
    int next_n;

    if (n <= 0) {
        result = 'a';
        goto leave;
    }
descend:
    next_n = n - 1;
    if (next_n <= 0) {
        folded_result = 'a';
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_FOLDED;
        n = next_n;
        goto descend;
    after_folded:
        n = n + 1;
        folded_result = result;
    }
    next_n = n - 2;
    if (next_n <= 0) {
        result = 'a';
    } else {
        frame = UR_PUSH(stack);
        frame->resume = AFTER_FOLDED_2;
        frame->folded_result = folded_result;
        n = next_n;
        goto descend;
    after_folded_2:
        folded_result = frame->folded_result;
        n = n + 2;
    }
    result = (tolower)(folded_result) + ((isalpha)(result % 128) != 0);
leave:
    if (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        if (frame->resume == AFTER_FOLDED)
            goto after_folded;
        goto after_folded_2;
    }
    UR_FREE(stack);
    return result;
}

int main(void)
{
    for (int i = 0; i < 6; i++) {
        printf(" %g", (double)folded(i));
        printf(" %ld\n", tally);
    }
    return 0;
}
