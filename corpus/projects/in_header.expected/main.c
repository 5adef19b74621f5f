/* A recursive function in a header that two files include is rewritten once.
 *
 * deep: 50000
 */
#include <stdio.h>
#include <stdlib.h>

#include "digest.h"

unsigned twice_digested(int n);

#include <unrecurse.h>

static unsigned own(int n)
{
    struct own_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"own", "own at main.c:14", 0};
    UR_STACK(stack, struct own_frame, 768, calls, ur_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 2;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 1;
        result = result * 5 ^ n;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%u %u %u\n", digest(depth), twice_digested(depth), own(depth));
    return 0;
}
