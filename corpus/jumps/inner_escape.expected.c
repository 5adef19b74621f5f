/* An inner cycle is abandoned while an outer one, further up, still needs its frames.
 *
 * deep: 20000
 */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf on_error;

#include <unrecurse.h>

static unsigned inner(int n)
{
    struct inner_frame {
        char nothing; /* only the number of calls matters */
    };
    static const char *const calls[] = {"inner", "inner at inner_escape.c:15", 0};
    UR_STACK(stack, struct inner_frame, 768, calls, ur_listed_heap);
    unsigned int result = 0;

    /* Down: the calls. */
    for (;;) {
        if (n == 0)
            longjmp(on_error, 1);
        if (n < 0) {
            result = 1;
            break;
        }
        (void)UR_PUSH_NEW(stack);
        n = n - 2;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        (void)UR_POP(stack);
        n = n + 2;
        result = result * 3 ^ n;
    }
    UR_FREE(stack);
    return result;
}

static unsigned protect(int n)
{
    if (setjmp(on_error))
        return 7;
    return inner(n);
}

static unsigned outer(int n)
{
    struct outer_frame {
        unsigned int before;
    } *frame;
    static const char *const calls[] = {"outer", "outer at inner_escape.c:30", 0};
    UR_STACK(stack, struct outer_frame, 192, calls, ur_listed_heap);
    unsigned int result = 0;
    unsigned int before;
    unsigned int below;

    /* Down: the calls. */
    for (;;) {
        if (n == 0) {
            result = 0;
            break;
        }
        before = protect(n % 301);
        frame = UR_PUSH_NEW(stack);
        frame->before = before;
        n = n - 1;
    }
    /* Up: the returns. */
    while (!UR_EMPTY(stack)) {
        frame = UR_POP(stack);
        before = frame->before;
        n = n + 1;
        below = result;
        result = below * 5 + before + protect(n % 200);
    }
    UR_FREE(stack);
    return result;
}

int main(int argc, char **argv)
{
    int depth = argc > 1 ? atoi(argv[1]) : 700;

    printf("%u\n", outer(depth));
    return 0;
}
