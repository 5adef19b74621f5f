/* A static local is shared by every level, and is never saved or reset.
 *
 * deep: 100000
 */
#include <stdio.h>
#include <stdlib.h>

#include <unrecurse.h>

static unsigned count(int n)
{
    struct count_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls_2[] = {"count", "count at static.c:15", 0};
    UR_STACK(stack, struct count_frame, 768, calls_2, ur_heap);
    unsigned int result = 0;

enter:;
    static unsigned calls = 5;
    static const char digits[] = "0123456789";
    calls++;
    if (n == 0) {
        result = 0;
        goto leave;
    }
    unsigned int below;
    (void)UR_PUSH(stack);
    n = n - 1;
    goto enter;
after_below:
    n = n + 1;
    below = result;
    result = below * 3 + calls++ + digits[n % 10];
leave:
    if (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        goto after_below;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u\n", count(depth));
    printf("%u\n", count(2));
    return 0;
}
