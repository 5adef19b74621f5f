/* A refusal does not keep the file's other cycle from being rewritten.
 *
 * std: gnu11
 * refused: setjmp
 * remains: guard
 * deep: 50000
 */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static int guard(volatile int n)
{
    sigjmp_buf here;
    if (sigsetjmp(here, 0))
        return -1;
    return n == 0 ? 0 : guard(n - 1) + 2;
}

#include <unrecurse.h>

static unsigned walk(int n)
{
    struct walk_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"walk", "walk at beside_a_rewrite.c:22", 0};
    UR_STACK(stack, struct walk_frame, 768, calls, ur_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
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
        n = n + 1;
        result = result * 3 ^ n;
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 10;

    printf("%d %u\n", guard(4), walk(depth));
    return 0;
}
